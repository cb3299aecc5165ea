"""What a policy does with each kind of trial, word by word and account by account."""

from functools import partial

from cutline.report import charts
from cutline.report.charts import PALE_BLUE
from cutline.report.outputs import ALL, first, grouped, known, where
from cutline.report.parts import Cell, Chart, Matrices, Matrix, Panel, Row, Square, Table, View
from cutline.report.verification.study import SPLITS, Study, method_name, word_name
from cutline.report.wording import (
    count,
    counted,
    given_percent,
    percent,
    plain,
    shown,
    span,
)

_MOST_MATRICES = 9
_MOST_WORDS = 40
_MOST_BARS = 200
_GLOSSARY = (
    " and set seeds. A positive is a mimic of the word, an extension a mimic of a longer word that "
    "starts with it, and an inaccurate one a mimic that is marked as such."
)


def held_out_confusion(study: Study) -> Panel:
    title = "Held-out decisions by word" if study.has_words else "Held-out decisions"
    points = known(study.points, "threshold")
    if not points:
        return Panel(title, {})
    # With nothing chosen, the strictest target comes nearest to the cap.
    shown_point = study.chosen or min(points, key=lambda point: point["target_far"])
    target = shown_point["target_far"]
    rows = study.outputs.rows(
        f"""
        select * from verification__confusion
        where target_far = cast('{target!r}' as double) and (is_main_word or word = '{ALL}')
        order by scale, scope, word
        """
    )
    methods = grouped([{**row, "name": method_name(row)} for row in rows], "name")
    views = {
        name: View(
            f"At a target of {given_percent(target)}, {_recalls(methods[name])}",
            [_matrices(study, methods[name])],
            f"Counts are averages over repeats{_GLOSSARY if study.has_clips else '.'}",
        )
        for name in sorted(methods, key=lambda name: name != method_name(shown_point))
    }
    return Panel(title, views, "Method", is_wide=study.has_words)


def test_confusion(study: Study) -> Panel:
    title = "Test decisions by word" if study.has_words else "Test decisions"
    rows = study.outputs.rows(
        f"""
        select * from verification__metrics
        where split = 'test' and (is_main_word or word = '{ALL}') order by word
        """
    )
    if not rows:
        return Panel(title, {})
    view = View(
        f"With the chosen policy frozen and applied to new accounts, {_recalls(rows)}",
        [_matrices(study, rows)],
        "Counts are averages over set seeds." if study.has_clips else "",
    )
    return Panel(title, view, is_wide=study.has_words)


def _recalls(rows: list[Row]) -> str:
    positives = known(where(rows, trial_kind="positive"), "accept_rate")
    total = first(positives, word=ALL)
    if total is None:
        return "there is no positive to measure recall on."
    words = sorted((row for row in positives if row is not total), key=lambda r: r["accept_rate"])
    overall = f"recall is {percent(total['accept_rate'])}"
    if len(words) < 2 or words[0]["accept_rate"] == words[-1]["accept_rate"]:
        return f"{overall}."
    low, high = (
        f"{percent(row['accept_rate'])} for “{row['word']}”" for row in (words[0], words[-1])
    )
    return f"{overall}; the main words run from {low} to {high}."


def _matrices(study: Study, rows: list[Row]) -> Matrices:
    words = sorted(grouped(known(rows, "accept_rate"), "word").items(), key=lambda g: g[0] != ALL)
    return Matrices(
        [
            Matrix(
                word_name(word) if study.has_words else "All trials",
                ["Accepted", "Rejected"],
                {
                    name: _squares(row)
                    for kind, name in study.kinds.items()
                    if (row := first(trials, trial_kind=kind))
                },
            )
            for word, trials in words[:_MOST_MATRICES]
        ],
        f"The first {_MOST_MATRICES - 1} main words are shown." if words[_MOST_MATRICES:] else "",
    )


def _squares(row: Row) -> list[Square]:
    rate, is_positive = row["accept_rate"], row["trial_kind"] == "positive"
    thin = ", thin" if row.get("is_thin") else ""
    rejected = row["n_trials"] - row["n_accepted"]
    return [
        Square(percent(rate), count(row["n_accepted"]) + thin, rate, is_positive),
        Square(percent(1 - rate), count(rejected) + thin, 1 - rate, not is_positive),
    ]


def accept_rates(study: Study) -> Panel:
    rows = study.outputs.rows(
        f"""
        select * from verification__metrics
        qualify dense_rank() over (
            partition by split order by word <> '{ALL}', not is_main_word, word
        ) <= {_MOST_WORDS + 1}
        order by split desc, word <> '{ALL}', not is_main_word, word
        """
    )
    views = {
        plain(split): _rates(study, split, part) for split, part in grouped(rows, "split").items()
    }
    return Panel("Accept rates, with intervals", views, "Accounts", is_wide=study.has_words)


def _rates(study: Study, split: str, rows: list[Row]) -> View:
    def cell(trials: Row, kind: str) -> Cell:
        row = trials.get(kind)
        if row is None:
            return Cell("")
        thin = ", thin" if row["is_thin"] else ""
        return Cell(percent(row["accept_rate"]), span(row["ci_lower"], row["ci_upper"]) + thin)

    words = [
        {"word": word, **{row["trial_kind"]: row for row in trials}}
        for word, trials in grouped(rows, "word").items()
    ]
    table = Table(
        words,
        {"Word": shown("word", word_name)} if study.has_words else {},
        {
            name: partial(cell, kind=kind)
            for kind, name in study.kinds.items()
            if first(rows, trial_kind=kind)
        },
        is_marked=lambda row: row["word"] == ALL and len(words) > 1,
        source="verification__metrics",
        limit=_MOST_WORDS,
    )
    thin = " A thin figure rests on under 20 clips." if first(rows, is_thin=True) else ""
    return View(
        f"The chosen policy on {SPLITS[split]}. Positives should be high, and all else low.{thin}",
        [table],
    )


def account_recall(study: Study) -> Panel:
    # Among thousands of accounts, evenly spaced ranks draw the same outline.
    rows = study.outputs.rows(
        f"""
        select recalls.*, totals.accept_rate, totals.n_accounts
        from verification__account_recall as recalls
        inner join verification__metrics as totals
            on recalls.split = totals.split and recalls.word = totals.word
        where totals.trial_kind = 'positive' and (totals.is_main_word or totals.word = '{ALL}')
            and recalls.recall is not null
            and (
                (recall_rank - 1) % ceil(totals.n_accounts / {_MOST_BARS}) = 0
                or recall_rank = totals.n_accounts
            )
        qualify dense_rank() over (
            partition by recalls.split order by recalls.word <> '{ALL}', recalls.word
        ) <= {_MOST_MATRICES}
        order by recalls.split desc, recalls.word <> '{ALL}', recalls.word, recall_rank
        """
    )
    views = {
        f"{plain(split)}: {word_name(word)}": _account_bars(accounts)
        for split, part in grouped(rows, "split").items()
        for word, accounts in grouped(part, "word").items()
    }
    return Panel("Recall, account by account", views, "Show")


def _account_bars(accounts: list[Row]) -> View:
    pooled, n_accounts = accounts[0]["accept_rate"], accounts[0]["n_accounts"]
    own = ", %{customdata[2]} own references" if known(accounts, "n_own_references") else ""
    trace = {
        "type": "bar",
        "y": charts.values(accounts, "recall"),
        "customdata": [
            [row["account_alias"], row["n_positives"], row["n_own_references"]] for row in accounts
        ],
        "hovertemplate": "<b>Account %{customdata[0]}</b><br>recall %{y}<br>"
        f"%{{customdata[1]}} positives{own}<extra></extra>",
        "marker": {"color": PALE_BLUE},
        "showlegend": False,
    }
    aliases = [row["account_alias"] for row in accounts]
    layout = {
        "xaxis": charts.columns_axis(aliases, "Accounts under aliases, best first"),
        "yaxis": charts.rate_axis("Recall", range=[0, 1.02]),
        "shapes": [charts.rule("y", pooled, f"Pooled, {percent(pooled)}", charts.ORANGE)],
        "showlegend": True,
    }
    best, worst = percent(accounts[0]["recall"]), percent(accounts[-1]["recall"])
    spread = f"is {best}" if best == worst else f"runs from {best} down to {worst}"
    return View(
        f"Over {counted(n_accounts, 'account')}, recall {spread}.",
        [Chart([trace], layout, 300)],
        f"{len(accounts)} evenly spaced ranks are drawn." if len(accounts) < n_accounts else "",
    )


def exclusions(study: Study) -> Panel:
    title = "Clips left out"
    rows = study.outputs.rows(
        "select * from verification__exclusions order by n_clips desc, reason"
    )
    if not rows:
        return Panel(title, {})
    total = counted(sum(row["n_clips"] for row in rows), "clip")
    table = Table(rows, {"Reason": shown("reason", plain)}, {"Clips": shown("n_clips", count)})
    return Panel(
        title, View(f"{total} could not be used, and no figure here counts them.", [table])
    )
