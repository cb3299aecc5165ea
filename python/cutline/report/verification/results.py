"""What the chosen policy does with each kind of trial, word by word and account by account."""

from functools import partial

from cutline.report import charts
from cutline.report.outputs import ALL, Row, first, grouped, known, pivoted, values, where
from cutline.report.parts import Cell, Chart, Column, Series, Table, View, Views
from cutline.report.verification.study import SPLITS, Study, method, word_name
from cutline.report.wording import count, counted, figure, given_percent, percent, plain, shown

_MOST_WORDS, _MOST_MATRICES, _MOST_CHARTS, _MOST_BARS, _MOST_ROWS = 40, 8, 9, 200, 12


def matrices(study: Study) -> Views:
    if not (points := known(study.points, "threshold")):
        return {}
    # With nothing chosen, the strictest target comes nearest to the cap.
    point = study.chosen or min(points, key=lambda point: point["target_far"])
    main = f"(is_main_word or word = '{ALL}') order by accept_rate, word"
    at_target = f"target_far = cast('{point['target_far']!r}' as double)"
    views, methods = {}, grouped(study.table(f"confusion where {at_target} and {main}"), method)
    if tested := study.table(f"metrics where split = 'test' and {main}"):
        reading = "The chosen policy, frozen and applied to test accounts."
        views["Test", *method(point)] = _matrices(study, reading, tested)
    reading = f"Held-out dev accounts at a target of {given_percent(point['target_far'])}."
    for name in sorted(methods, key=lambda name: (name != method(point), name)):
        views["Held out", *name] = _matrices(study, reading, methods[name])
    return views


def _matrices(study: Study, reading: str, rows: list[Row]) -> View:
    def square(is_accepted: bool, row: Row) -> Cell:
        rate = row["accept_rate"] if is_accepted else 1 - row["accept_rate"]
        size = row["n_accepted"] if is_accepted else row["n_trials"] - row["n_accepted"]
        is_right = is_accepted == (row["trial_kind"] == "positive")
        return charts.square(percent(rate), count(size), rate, is_right)

    words = list(dict.fromkeys([ALL, *values(where(rows, trial_kind="positive"), "word")]))
    tables = [
        Table(
            [row for kind in study.kinds for row in where(rows, word=word, trial_kind=kind)],
            {word_name(word) * study.has_words: shown("trial_kind", study.kinds.__getitem__)},
            {"Accepted": partial(square, True), "Rejected": partial(square, False)},
            style="matrix",
        )
        for word in words[: _MOST_MATRICES + 1]
    ]
    cut = f" The {_MOST_MATRICES} main words with the lowest recall are shown."
    note = "Counts are averages over repeats and set seeds."
    return View(reading, tables, note + cut * (len(words) > len(tables)))


def accept_rates(study: Study) -> Views:
    # The words that miss most take turns with those that accept most of what they should not.
    sql = f"""
        with words as (
            select split, word, least(
                rank() over (partition by split order by
                    min(case when trial_kind = 'positive' then accept_rate end) nulls last, word),
                rank() over (partition by split order by
                    max(case when trial_kind in ('non_speech', 'other_word') then accept_rate end)
                    desc nulls last, word)
            ) as place
            from verification__metrics group by split, word
        )
        select * from verification__metrics inner join words using (split, word)
        where place <= {_MOST_WORDS} or word = '{ALL}'
        order by split desc, word <> '{ALL}', place, word
    """
    splits = grouped(study.rows(sql), "split")
    return {plain(split): _rates(study, split, rows) for split, rows in splits.items()}


def _rates(study: Study, split: str, rows: list[Row]) -> View:
    def cell(kind: str, trials: Row) -> Cell:
        if (row := trials.get(kind)) is None:
            return Cell("")
        rate = figure(row, "accept_rate")
        rate.detail += f", {counted(row['n_clips'], study.unit)}{', thin' * row['is_thin']}"
        return rate

    words = pivoted(rows, "word", "trial_kind")
    labels = {"Word": shown("word", word_name)} if study.has_words else {}
    figures = {name: partial(cell, kind) for kind, name in study.kinds.items()}
    table = Table(words, labels, figures, source="verification__metrics", limit=_MOST_WORDS)
    table.is_marked = lambda row: row["word"] == ALL and len(words) > 1
    reading = f"The chosen policy on {SPLITS[split]}. Positives should be high, and all else low."
    note = f"A thin figure rests on under 20 {study.unit}s." if first(rows, is_thin=True) else ""
    return View(reading + (" The worst words come first." if words[2:] else ""), [table], note)


def untaught_words(study: Study) -> View | None:
    worst_first = f"order by accept_rate desc, untaught_word, taken_for limit {_MOST_ROWS + 1}"
    rows = study.table(f"untaught_words where taken_for <> '{ALL}' {worst_first}")
    labels = {"Said": shown("untaught_word", str), "Checked against": shown("taken_for", str)}
    figures = {"Accepted": partial(figure, column="accept_rate")}
    table = Table(rows, labels, figures, source="verification__untaught_words", limit=_MOST_ROWS)
    reading = "Each word was left out of the fit in turn, then said by held-out accounts."
    return View(reading, [table], "The worst come first.") if rows else None


def failing_accounts(study: Study) -> Views:
    def rate(column: str, size: str, row: Row) -> Cell:
        return Cell(percent(row[column]), counted(row[size], study.unit) if row[size] else "")

    failures = {
        f"FAR over {study.cap}": "is_over_cap order by far desc",
        "Lowest recall": "recall < 1 order by recall, positive_clips desc",
        "Most other words": "other_word_far > 0 order by other_word_far desc",
    }
    figures: dict[str, Column] = {
        "Recall": partial(rate, "recall", "positive_clips"),
        "FAR": partial(rate, "far", "non_speech_clips"),
        "Other words": shown("other_word_far", percent),
    }
    labels: dict[str, Column] = {"Account": lambda row: Cell(row["account_alias"], row["split"])}
    return {
        name: View(
            "The worst accounts under the chosen policy. Rates are averages over repeats.",
            [Table(rows, labels, figures, source="verification__accounts", limit=_MOST_ROWS)],
            "An account has one alias throughout. verification__accounts gives its id.",
        )
        for name, clause in failures.items()
        if (rows := study.table(f"accounts where {clause}, account_alias limit {_MOST_ROWS + 1}"))
    }


def account_recall(study: Study) -> Views:
    # Among thousands of accounts, evenly spaced ranks draw the same outline.
    sql = f"""
        select * from verification__account_recall
        inner join verification__recall_spread using (split, word)
        inner join (
            select split, word, accept_rate from verification__metrics where trial_kind = 'positive'
        ) as totals using (split, word)
        where (n_accounts - recall_rank) % ceil(n_accounts / {_MOST_BARS}) = 0
        qualify dense_rank() over (
            partition by split order by word <> '{ALL}', accept_rate, word
        ) <= {_MOST_CHARTS}
        order by split desc, word <> '{ALL}', accept_rate, word, recall_rank desc
    """
    groups = grouped(study.rows(sql), lambda row: (plain(row["split"]), word_name(row["word"])))
    return {choices: _account_bars(accounts) for choices, accounts in groups.items()}


def _account_bars(accounts: list[Row]) -> View:
    whole, recalls = accounts[0], values(accounts, "recall")
    tips = [
        f"{row['account_alias']}: {percent(row['recall'])} of {count(row['n_positives'])} positives"
        + ("" if row["n_own_references"] is None else f", {row['n_own_references']} own references")
        for row in accounts
    ]
    bars = Series("", range(len(accounts)), recalls, charts.PALE_BLUE, "bars", tips=tips)
    pooled = charts.rule("y", whole["accept_rate"], "Pooled", charts.ORANGE)
    x_axis = charts.named_axis("Accounts' aliases, worst first", values(accounts, "account_alias"))
    return View(
        f"Over {counted(whole['n_accounts'], 'account')}, recall is {percent(whole['accept_rate'])}"
        f" pooled and {percent(whole['recall_median'])} at the median. The worst, "
        f"{whole['account_alias']}, has {percent(recalls[0])}."
        + (f" Accounts at 0%: {whole['accounts_at_zero']:,}." if whole["accounts_at_zero"] else ""),
        [Chart([bars, pooled], x_axis, charts.unit_axis("Recall"))],
        f"{len(accounts)} evenly spaced ranks are drawn." * (len(accounts) < whole["n_accounts"]),
    )


def exclusions(study: Study) -> View | None:
    rows = study.table("exclusions order by n_clips desc, reason")
    total = counted(sum(values(rows, "n_clips")), "clip")
    table = Table(rows, {"Reason": shown("reason", plain)}, {"Clips": shown("n_clips")})
    return View(f"{total} could not be used, and no figure counts them.", [table]) if rows else None
