"""The verdict in a few sentences, what to deploy, and how each cap fares."""

from cutline.report.outputs import ALL, first
from cutline.report.parts import Cell, Decision, Panel, Row, Stat, Table, View
from cutline.report.verification.study import SPLITS, Study, method_name
from cutline.report.wording import (
    bracketed,
    counted,
    estimated,
    given_percent,
    percent,
    score,
    shown,
    span,
    status,
)

_RATES = {"positive": "Recall", "non_speech": "FAR", "other_word": "Other words accepted"}


def decide(study: Study) -> Decision:
    verdict = study.verdict
    if verdict["scale"] is None:
        return Decision(status(verdict), "No threshold can be recommended.", [verdict["reason"]])
    scale = f"{verdict['scale']} scores" if study.has_clips else "scores"
    side = "from" if verdict["comparison"] == ">=" else "up to"
    limit = "each word's threshold" if study.deployed[1:] else score(verdict["threshold"])
    headline = f"Accept {scale} {side} {limit}."
    if verdict["recall"] is not None:
        accepted = percent(verdict["recall"])
        headline += f" That accepts {accepted} of positives on {SPLITS[verdict['split']]}."
    rates = {
        name: row
        for kind, name in _RATES.items()
        if (row := first(study.totals, split=verdict["split"], trial_kind=kind))
    }
    evidence = [verdict["reason"], *_achieved(study, rates)]
    stats = [_stat(name, row) for name, row in rates.items()]
    if verdict["status"] == "broken":
        return Decision(status(verdict), "Do not deploy this policy.", evidence, stats)
    exact = "; ".join(f"{_words(study, row)}: {_rule(row)}" for row in study.deployed)
    if study.deployed[5:]:
        exact = "see “What to deploy” in the report, or verification__deployed_thresholds"
    return Decision(status(verdict), headline, evidence, stats, f"To deploy, {exact}.")


def _achieved(study: Study, rates: dict[str, Row]) -> list[str]:
    openings = {
        "Recall": "recall is",
        "FAR": f"the pooled false accept rate (FAR) on {study.negatives} is",
        "Other words accepted": "the share of other words accepted is",
    }
    levels = [study.outputs.level, "", ""]
    clauses = [
        f"{openings[name]} {estimated(row, 'accept_rate', percent, level)}"
        for level, (name, row) in zip(levels, rates.items(), strict=False)
    ]
    said = [f"On {SPLITS[study.verdict['split']]}, {'; '.join(clauses)}."] if clauses else []
    if (untaught := study.verdict["untaught_word_far"]) is not None:
        said.append(f"A word that was never taught passes {percent(untaught)} of its checks.")
    return said


def _stat(name: str, row: Row) -> Stat:
    detail = bracketed(span(row["ci_lower"], row["ci_upper"]), "thin" if row["is_thin"] else "")
    return Stat(f"{name}, {row['split'].replace('_', ' ')}", percent(row["accept_rate"]), detail)


def _words(study: Study, row: Row) -> str:
    if row["word"] != ALL:
        return f"for “{row['word']}”"
    return "for any other word" if study.deployed[1:] else "for every clip"


def _rule(row: Row) -> str:
    return f"accept when score {row['comparison']} {row['threshold']!r}"


def to_deploy(study: Study) -> Panel:
    if not study.chosen or study.verdict["status"] == "broken":
        return Panel("What to deploy", {})
    others = "Any other" if study.deployed[1:] else "Any"
    table = Table(
        study.deployed,
        {"Word": lambda row: others if row["word"] == ALL else row["word"]},
        {"Accept when the score is": lambda row: f"{row['comparison']} {row['threshold']!r}"},
        limit=len(study.deployed),
        is_copyable=True,
    )
    target = given_percent(study.chosen["target_far"])
    reading = f"The policy is {method_name(study.chosen)}, fitted on dev for a target of {target}."
    return Panel("What to deploy", View(reading, [table], "Copy every digit."))


def caps(study: Study) -> Panel:
    names = {
        "far_cap": f"Accounts with a FAR over {study.cap}",
        "other_word_cap": _RATES["other_word"],
    }
    rows = study.rows("limit_checks order by split desc, setting")
    table = Table(
        rows,
        {"Cap": lambda row: Cell(names[row["setting"]], SPLITS[row["split"]])},
        {
            "Allowed": shown("limit_value", given_percent),
            "Found": lambda row: Cell(
                percent(row["estimate"]),
                f"at most {percent(row['ci_upper'])}, on {counted(row['n_accounts'], 'account')}"
                if row["n_accounts"]
                else "",
            ),
        },
        {"Result": status},
    )
    reading = f"A cap holds when it is met with {study.outputs.level} confidence."
    note = "Only test accounts can confirm a cap: the dev accounts chose the policy."
    return Panel("The caps", View(reading, [table], note) if rows else {})
