"""The verification section: the threshold to ship, and how it treats accounts it has not seen."""

from cutline.engine import Engine
from cutline.report.outputs import WARNINGS_FIRST, messages
from cutline.report.parts import Panel, Section
from cutline.report.verification import choice, decision, results
from cutline.report.verification.study import Study


def section(engine: Engine, area: str) -> Section:
    study, methods = Study(engine, area), ("Scale", "Scope")
    by_word = "Decisions by word" if study.has_words else "Decisions"
    panels = [
        Panel("What to deploy", decision.to_deploy(study)),
        Panel("The caps", decision.caps(study)),
        Panel("What a looser target buys", choice.targets(study), methods, is_wide=True),
        Panel("False accepts, account by account", choice.far_boxes(study), "Scope", is_wide=True),
        Panel("What recall costs", choice.recall_against_far(study)),
        Panel("The guarantee", choice.guarantee(study)),
        Panel(by_word, results.matrices(study), ("Accounts", *methods), is_wide=study.has_words),
        Panel("What is accepted", results.accept_rates(study), "Accounts", is_wide=study.has_words),
        Panel("Words that were never taught", results.untaught_words(study)),
        Panel("Accounts that fail", results.failing_accounts(study), "Failure"),
        Panel("Recall, account by account", results.account_recall(study), ("Accounts", "Word")),
        Panel("Clips left out", results.exclusions(study)),
    ]
    decided = decision.decide(study)
    notes = messages(study.table(f"notes {WARNINGS_FIRST}"), without=decided.evidence)
    return Section(study, "Which threshold is safe to ship?", decided, notes, panels)
