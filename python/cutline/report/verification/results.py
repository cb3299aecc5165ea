"""What the chosen policy does with each kind of trial, word by word and account by account."""

from functools import partial

from cutline.report import charts
from cutline.report.charts import PALE_BLUE
from cutline.report.outputs import ALL, first, grouped
from cutline.report.parts import Cell, Chart, Column, Panel, Row, Series, Table, View
from cutline.report.verification.study import SPLITS, Study, word_name
from cutline.report.wording import count, counted, percent, plain, shown, span, with_interval

_MOST_WORDS, _MOST_CHARTS, _MOST_BARS, _MOST_ROWS = 40, 9, 200, 12
_GLOSSARY = (
    "A positive is a mimic of the word, an extension a mimic of a longer word that starts with it, "
    "and an inaccurate one a mimic that is marked as such. "
)


def accept_rates(study: Study) -> Panel:
    # The words that miss most take turns with those that accept most of what they should not.
    rows = study.outputs.rows(
        f"""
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
    )
    views = {
        plain(split): _rates(study, split, part) for split, part in grouped(rows, "split").items()
    }
    return Panel("What is accepted", views, "Accounts", is_wide=study.has_words)


def _rates(study: Study, split: str, rows: list[Row]) -> View:
    def cell(trials: Row, kind: str) -> Cell:
        if (row := trials.get(kind)) is None:
            return Cell("")
        size = f", {counted(row['n_clips'], 'clip')}{', thin' if row['is_thin'] else ''}"
        return Cell(percent(row["accept_rate"]), span(row["ci_lower"], row["ci_upper"]) + size)

    words = [
        {"word": word, **{row["trial_kind"]: row for row in trials}}
        for word, trials in grouped(rows, "word").items()
    ]
    kinds = {kind: name for kind, name in study.kinds.items() if first(rows, trial_kind=kind)}
    table = Table(
        words,
        {"Word": shown("word", word_name)} if study.has_words else {},
        {name: partial(cell, kind=kind) for kind, name in kinds.items()},
        is_marked=lambda row: row["word"] == ALL and len(words) > 1,
        source="verification__metrics",
        limit=_MOST_WORDS,
    )
    return View(
        f"The chosen policy on {SPLITS[split]}. Positives should be high, and all else low."
        + (" The worst words come first." if words[2:] else ""),
        [table],
        f"{_GLOSSARY if study.has_clips else ''}Intervals are at {study.outputs.level}."
        + (" A thin figure rests on under 20 clips." if first(rows, is_thin=True) else ""),
    )


def untaught_words(study: Study) -> Panel:
    worst_first = f"order by accept_rate desc, untaught_word, taken_for limit {_MOST_ROWS + 1}"
    rows = study.rows(f"untaught_words where taken_for <> '{ALL}' {worst_first}")
    table = Table(
        rows,
        {"Said": shown("untaught_word"), "Checked against": shown("taken_for")},
        {"Accepted": with_interval("accept_rate", "ci")},
        source="verification__untaught_words",
        limit=_MOST_ROWS,
    )
    reading = "Each word was left out of the fit in turn, then said by held-out accounts."
    view = View(reading, [table], "The worst come first. No cap limits these rates.")
    return Panel("Words that were never taught", view if rows else {})


def failing_accounts(study: Study) -> Panel:
    failures = {
        f"FAR over {study.cap}": "is_over_cap order by far desc",
        "Lowest recall": "recall < 1 order by recall, positive_clips desc",
        "Most other words": "other_word_far > 0 order by other_word_far desc",
    }
    figures = {
        "Recall": lambda row: Cell(percent(row["recall"]), f"of {row['positive_clips']:,}"),
        "FAR": lambda row: Cell(percent(row["far"]), f"of {row['non_speech_clips']:,}"),
    } | ({"Other words": shown("other_word_far", percent)} if study.has_clips else {})
    labels: dict[str, Column] = {"Account": lambda row: Cell(row["account_alias"], row["split"])}
    views = {
        name: View(
            "The worst accounts under the chosen policy, with their numbers of clips.",
            [Table(rows, labels, figures, source="verification__accounts", limit=_MOST_ROWS)],
            "An account has one alias throughout. verification__accounts gives its id.",
        )
        for name, clause in failures.items()
        if (rows := study.rows(f"accounts where {clause}, account_alias limit {_MOST_ROWS + 1}"))
    }
    return Panel("Accounts that fail", views, "Failure")


def account_recall(study: Study) -> Panel:
    # Among thousands of accounts, evenly spaced ranks draw the same outline.
    rows = study.outputs.rows(
        f"""
        select * from verification__account_recall
        inner join verification__recall_spread using (split, word)
        inner join (
            select split, word, accept_rate from verification__metrics where trial_kind = 'positive'
        ) as totals using (split, word)
        where (n_accounts - recall_rank) % ceil(n_accounts / {_MOST_BARS}) = 0
        qualify dense_rank() over (
            partition by split order by word <> '{ALL}', accept_rate, word
        ) <= {_MOST_CHARTS}
        order by split desc, word <> '{ALL}', accept_rate, word, recall_rank
        """
    )
    views = {
        (plain(split), word_name(word)): _account_bars(accounts)
        for split, part in grouped(rows, "split").items()
        for word, accounts in grouped(part, "word").items()
    }
    return Panel("Recall, account by account", views, ("Accounts", "Word"))


def _account_bars(accounts: list[Row]) -> View:
    pooled, n_accounts = accounts[0]["accept_rate"], accounts[0]["n_accounts"]
    aliases = charts.values(accounts, "account_alias")
    tips = [
        f"{row['account_alias']}: {percent(row['recall'])} of {count(row['n_positives'])} positives"
        + ("" if row["n_own_references"] is None else f", {row['n_own_references']} own references")
        for row in accounts
    ]
    recalls = charts.values(accounts, "recall")
    chart = Chart(
        [
            Series("", range(len(accounts)), recalls, PALE_BLUE, "bars", tips=tips),
            charts.rule("y", pooled, f"Pooled, {percent(pooled)}", charts.ORANGE),
        ],
        charts.named_axis("Accounts under aliases, best first", aliases),
        charts.unit_axis("Recall"),
    )
    median, p75 = percent(accounts[0]["recall_median"]), percent(accounts[0]["recall_p75"])
    return View(
        f"Over {counted(n_accounts, 'account')}, recall has a median of {median} and a p75 of "
        f"{p75}. Accounts with no positive accepted: {accounts[0]['accounts_at_zero']:,}.",
        [chart],
        f"{len(accounts)} evenly spaced ranks are drawn." if len(accounts) < n_accounts else "",
    )


def exclusions(study: Study) -> Panel:
    title = "Clips left out"
    rows = study.rows("exclusions order by n_clips desc, reason")
    if not rows:
        return Panel(title, {})
    total = counted(sum(row["n_clips"] for row in rows), "clip")
    table = Table(rows, {"Reason": shown("reason", plain)}, {"Clips": shown("n_clips", count)})
    return Panel(
        title, View(f"{total} could not be used, and no figure here counts them.", [table])
    )
