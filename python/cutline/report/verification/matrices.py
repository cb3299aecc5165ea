"""Each method's decisions as a matrix for each main word, and the chosen one's on test."""

from cutline.report.outputs import ALL, first, grouped, known, where
from cutline.report.parts import Matrices, Matrix, Panel, Row, Square, View
from cutline.report.verification.study import Study, method, word_name
from cutline.report.wording import count, given_percent, percent

_MOST_WORDS = 8


def decisions(study: Study) -> Panel:
    title = "Decisions by word" if study.has_words else "Decisions"
    if not (points := known(study.points, "threshold")):
        return Panel(title, {})
    # With nothing chosen, the strictest target comes nearest to the cap.
    point = study.chosen or min(points, key=lambda point: point["target_far"])
    main = f"(is_main_word or word = '{ALL}') order by accept_rate, word"
    at_target = f"target_far = cast('{point['target_far']!r}' as double)"
    rows = study.rows(f"confusion where {at_target} and {main}")
    methods = grouped([{**row, "method": method(row)} for row in rows], "method")
    target = f"Held-out dev accounts at a target of {given_percent(point['target_far'])}."
    views = {
        ("Held out", *name): _view(study, target, methods[name])
        for name in sorted(methods, key=lambda name: (name != method(point), name))
    }
    if tested := study.rows(f"metrics where split = 'test' and {main}"):
        reading = "The chosen policy, frozen and applied to test accounts."
        views = {("Test", *method(point)): _view(study, reading, tested)} | views
    return Panel(title, views, ("Accounts", "Scale", "Scope"), is_wide=True)


def _view(study: Study, reading: str, rows: list[Row]) -> View:
    words = list(dict.fromkeys([ALL, *grouped(where(rows, trial_kind="positive"), "word")]))
    matrices = [
        Matrix(
            word_name(word) if study.has_words else "All trials",
            ["Accepted", "Rejected"],
            {
                name: _squares(row)
                for kind, name in study.kinds.items()
                if (row := first(rows, word=word, trial_kind=kind))
            },
        )
        for word in words[: _MOST_WORDS + 1]
    ]
    cut = f"The {_MOST_WORDS} main words with the lowest recall are shown."
    note = "Counts are averages over repeats and set seeds."
    return View(reading, [Matrices(matrices, cut if words[_MOST_WORDS + 1 :] else "")], note)


def _squares(row: Row) -> list[Square]:
    rate, is_positive = row["accept_rate"], row["trial_kind"] == "positive"
    return [
        Square(percent(rate), count(row["n_accepted"]), rate, is_positive),
        Square(
            percent(1 - rate), count(row["n_trials"] - row["n_accepted"]), 1 - rate, not is_positive
        ),
    ]
