"""The verification decision in a few sentences."""

from cutline.report.outputs import ALL, first, messages, where
from cutline.report.parts import Decision, Row, Stat, Tone
from cutline.report.verification.study import SPLITS, Study
from cutline.report.wording import (
    bracketed,
    counted,
    estimated,
    exactly,
    given_percent,
    percent,
    score,
    score_figure,
    span,
)


def decide(study: Study) -> Decision:
    point = study.chosen
    if point is None:
        reasons = messages(where(study.notes, topic="no_policy"))
        return Decision("No decision", "stop", "No threshold can be recommended.", reasons)
    thresholds = _final_thresholds(study, point)
    split = "test" if study.total("test", "positive") else "held_out"
    evidence = [_achieved(study, split), _spread(study, point), _other_words(study, point, split)]
    return Decision(
        *_status(study, point),
        _headline(study, point, sorted(thresholds.values()), study.total(split, "positive"), split),
        [sentence for sentence in evidence if sentence],
        _stats(study, point, split),
        exactly(thresholds),
    )


def _final_thresholds(study: Study, point: Row) -> dict[str, float]:
    fits = study.outputs.rows(
        f"""
        select word, threshold from verification__thresholds
        inner join (
            select scale, scope, target_far from verification__operating_points where is_chosen
        ) as chosen using (scale, scope, target_far)
        where repeat = 0 and fitted_on <> '{ALL}' and threshold is not null
        order by word
        """
    )
    own = {f"threshold for “{fit['word']}”": fit["threshold"] for fit in fits}
    return {"common threshold" if own else "threshold": point["threshold"], **own}


def _headline(
    study: Study, point: Row, thresholds: list[float], recall: Row | None, split: str
) -> str:
    scale = f"{point['scale']} scores" if study.has_clips else "scores"
    rule = f"Accept {scale} from {score(point['threshold'])}."
    if len(thresholds) > 1:
        ends = span(thresholds[0], thresholds[-1], score)
        rule = f"Accept {scale} from a threshold for each word, {ends}."
    if recall is None:
        return rule
    return f"{rule} That accepts {percent(recall['accept_rate'])} of positives on {SPLITS[split]}."


def _achieved(study: Study, split: str) -> str:
    clauses = []
    if recall := study.total(split, "positive"):
        rate = estimated(recall, "accept_rate", percent, study.outputs.level)
        clauses.append(f"recall is {rate} over {counted(recall['n_accounts'], 'account')}")
    if false := study.total(split, "non_speech"):
        rate = estimated(false, "accept_rate", percent)
        clauses.append(f"the pooled false accept rate (FAR) on {study.negatives} is {rate}")
    return f"On {SPLITS[split]}, {', and '.join(clauses)}." if clauses else ""


def _spread(study: Study, point: Row) -> str:
    if point["far_at_cap_percentile"] is None:
        return ""
    return (
        f"Fitted for a mean FAR of {given_percent(point['target_far'])}, it keeps {study.share} of "
        f"{counted(point['n_accounts'], 'held-out account')} at or under "
        f"{percent(point['far_at_cap_percentile'])} on average, and within the cap of {study.cap} "
        f"in {point['repeats_within_cap']} of {counted(point['repeats'], 'repeat')}."
    )


def _other_words(study: Study, point: Row, split: str) -> str:
    """The choice looks at non-speech alone, so it can let the wrong word through unnoticed."""
    others = study.total(split, "other_word")
    if others is None or (others["accept_rate"] or 0) <= point["far_cap"]:
        return ""
    rate = estimated(others, "accept_rate", percent)
    return f"It also accepts {rate} of mimics of other words, which the cap does not limit."


def _status(study: Study, point: Row) -> tuple[str, Tone]:
    false = study.total("test", "non_speech")
    if not point["is_within_cap"]:
        return "Pinned, not within the cap", "stop"
    if point["recall"] == 0:
        return "Accepts no positive", "stop"
    if first(study.notes, topic="no_test"):
        return "No test accounts", "caution"
    if false and (false["ci_lower"] or 0) > point["far_cap"]:
        return "Over the cap on test", "stop"
    if first(study.notes, topic="cap_unconfirmed"):
        return "Cap not confirmed on test", "caution"
    if _other_words(study, point, "test"):
        return "Accepts other words", "caution"
    return "Test FAR under the cap", "good"


def _stats(study: Study, point: Row, split: str) -> list[Stat]:
    target = f"target FAR {given_percent(point['target_far'])}"
    name = "Threshold" if point["scope"] == "common" else "Common threshold"
    stats = [Stat(name, score_figure(point["threshold"]), f"{point['scale']}, {target}")]
    names = {"positive": "Recall", "non_speech": "FAR", "other_word": "Other words accepted"}
    for kind, name in names.items():
        if row := study.total(split, kind):
            interval = span(row["ci_lower"], row["ci_upper"])
            detail = bracketed(interval, "thin" if row["is_thin"] else "")
            stats.append(
                Stat(f"{name}, {split.replace('_', ' ')}", percent(row["accept_rate"]), detail)
            )
    if point["accounts_over_cap"] is not None:
        over = f"{point['accounts_over_cap']:,} of {point['n_accounts']:,}"
        limit = f"share at most {percent(point['share_over_cap_upper'])}"
        stats.append(Stat("Accounts over the cap", over, limit))
    return stats
