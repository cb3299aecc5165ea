"""The verdict in a few sentences, what to deploy, and how each cap fares."""

from cutline.report.outputs import ALL, Row
from cutline.report.parts import Cell, Decision, Table, View
from cutline.report.verification.study import SPLITS, Study
from cutline.report.wording import (
    counted,
    estimated,
    figure,
    given_percent,
    percent,
    score,
    shown,
    status,
)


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
    achieved, stats = _achieved(study)
    evidence = [verdict["reason"], *achieved]
    if verdict["status"] == "broken":
        return Decision(status(verdict), "Do not deploy this policy.", evidence, stats)
    others = "any other word" if study.deployed[1:] else f"every {study.unit}"
    exact = "; ".join(
        f"for {others if row['word'] == ALL else '“' + row['word'] + '”'}: "
        f"accept when score {_rule(row)}"
        for row in study.deployed
    )
    if study.deployed[5:]:
        exact = "see “What to deploy” in the report, or verification__deployed_thresholds"
    return Decision(status(verdict), headline, evidence, stats, f"To deploy, {exact}.")


def _achieved(study: Study) -> tuple[list[str], dict[str, Cell]]:
    """The pooled rates as sentences, and as the card's figures."""
    names = {
        "positive": ("Recall", "recall"),
        "non_speech": ("FAR", f"the pooled false accept rate (FAR) on {study.negatives}"),
        "other_word": ("Other words accepted", "the share of other words accepted"),
    }
    split, stats = study.verdict["split"], {}
    clauses: list[str] = []
    for row in study.table(
        f"metrics where word = '{ALL}' and split = '{split}' and {study.among('trial_kind', names)}"
        " order by trial_kind <> 'positive', trial_kind"
    ):
        name, words = names[row["trial_kind"]]
        level = "" if clauses else study.level
        clauses.append(f"{words} is {estimated(row, 'accept_rate', percent, level)}")
        stats[name] = figure(row, "accept_rate")
        stats[name].detail += " (thin)" if row["is_thin"] else ""
    said = [f"On {SPLITS[split]}, {'; '.join(clauses)}."] if clauses else []
    untaught = study.verdict["untaught_word_far"]
    # That topic's reason gives the rate already.
    if untaught is not None and study.verdict["topic"] != "holds_with_words":
        said.append(f"A word that was never taught passes {percent(untaught)} of its checks.")
    return said, stats


def _rule(row: Row) -> str:
    return f"{row['comparison']} {row['threshold']!r}"


def to_deploy(study: Study) -> View | None:
    if not study.chosen or study.verdict["status"] == "broken":
        return None
    others, rows = "Any other" if study.deployed[1:] else "Any", study.deployed
    labels = {"Word": shown("word", lambda word: others if word == ALL else word)}
    table = Table(rows, labels, {"Accept when the score is": _rule}, limit=len(rows), style="rules")
    scale, target = study.chosen["scale"], given_percent(study.chosen["target_far"])
    reading = f"On the scale {scale}, fitted on dev for a target of {target}. Copy every digit."
    return View(reading, [table])


def caps(study: Study) -> View | None:
    def name(row: Row) -> Cell:
        is_far = row["setting"] == "far_cap"
        text = f"Accounts with a FAR over {study.cap}" if is_far else "Other words accepted"
        split = "test" if row["split"] == "test" else "dev"
        return Cell(text, counted(row["n_accounts"], f"{split} account"))

    def found(row: Row) -> Cell:
        bound = f"at most {percent(row['ci_upper'])}" if row["n_accounts"] else ""
        return Cell(percent(row["estimate"]), bound)

    def result(row: Row) -> Cell:
        is_flattered = (row["split"], row["status"]) == ("held_out", "holds")
        return Cell("Met on dev", tone="plain") if is_flattered else status(row)

    rows = study.table("limit_checks order by split desc, setting")
    figures = {"Allowed": shown("limit_value", given_percent), "Found": found}
    table = Table(rows, {"Cap": name}, figures, {"Result": result})
    reading = f"A cap holds when it is met with {study.level} confidence."
    note = "Only test accounts can confirm a cap: the dev accounts chose the policy."
    return View(reading, [table], note) if rows else None
