"""Why this operating point: every candidate's held-out false accepts and recall."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from cutline.report import charts
from cutline.report.outputs import Row, first, grouped, known, values, where
from cutline.report.parts import Cell, Chart, Column, Series, Table, View, Views
from cutline.report.verification.study import Study, method
from cutline.report.wording import count, counted, given_percent, percent, plain, shown

_MOST_WORDS = 4
_BOX = ("min", "p25", "median", "p75", "max")


def far_boxes(study: Study) -> Views:
    scopes = _chosen_first(known(study.points, "far_median"), lambda point: plain(point["scope"]))
    return {scope: _boxes(study, points) for scope, points in scopes.items()}


def _boxes(study: Study, points: list[Row]) -> View:
    targets, scales = sorted(grouped(points, "target_far")), grouped(points, "scale")
    width, drawn = 0.8 / len(scales), []
    for place, (scale, rows) in enumerate(scales.items()):
        x = [targets.index(row["target_far"]) - 0.4 + (place + 0.5) * width for row in rows]
        least, p25, median, p75, most = (values(rows, f"far_{part}") for part in _BOX)
        tips = [", ".join(f"{at} {percent(row[f'far_{at}'])}" for at in _BOX) for row in rows]
        box = Series(scale, x, p75, _ink(study, scale), "bars", bases=p25, tips=tips)
        drawn += [
            replace(box, y=most, bases=least, width=len(targets) / 250, tips=[]),
            replace(box, width=min(0.7 * width, len(targets) / 30)),
            Series("", x, median, charts.INK, "dots", radii=[2.5], tips=[]),
        ]
    ends = [x for at in range(len(targets)) for x in (at - 0.45, at + 0.45, None)]
    y = [y for target in targets for y in (target, target, None)]
    drawn += [Series("Target", ends, y, charts.GREY, "dashed", tips=[]), _cap(study, "y")]
    # One account at 100% would flatten every box.
    top = max(3 * points[0]["far_cap"], 1.4 * max(values(points, "far_p75")))
    highest = max(values(points, "far_max"))
    cut = f" Whiskers that leave the chart reach up to {percent(highest)}." if highest > top else ""
    top = min(top, max(highest, points[0]["far_cap"], *targets))
    x_axis = charts.named_axis("Target FAR", [given_percent(target) for target in targets])
    within = values(where(points, is_within_cap=True), "target_far")
    keeps = f"keeps {study.share} of accounts within the cap of {study.cap}"
    return View(
        f"A mean hides the accounts that fare worst. The highest target that {keeps} is "
        f"{given_percent(max(within))}, on the best scale."
        if within
        else f"No target {keeps}.",
        [Chart(drawn, x_axis, charts.unit_axis("Held-out FAR of an account", top))],
        "A box spans the middle half of accounts, its dot is the median and its whiskers span "
        f"them all, averaged over repeats.{cut}",
    )


def recall_against_far(study: Study) -> View | None:
    points, drawn = known(study.points, "recall", "far_at_cap_percentile"), [_cap(study, "x")]
    for (scale, scope), rows in grouped(points, method).items():
        line = charts.series("", rows, "far_at_cap_percentile", "recall", _ink(study, scale))
        tips = [
            f"{scale}, {scope.lower()}, target {given_percent(p['target_far'])}: "
            f"recall {percent(p['recall'])}"
            for p in rows
        ]
        drawn += [
            replace(line, name=scale, style="line" if scope == "Common" else "dashed", tips=[]),
            replace(line, style="rings", radii=[3], tips=tips),
            replace(line, style="dots", radii=[3 * p["is_qualified"] for p in rows], tips=[]),
        ]
    if chosen := where(points, is_chosen=True):
        ring = charts.series("Chosen", chosen, "far_at_cap_percentile", "recall", charts.INK)
        drawn.append(replace(ring, style="rings", radii=[8], tips=[]))
    reading = "Each point is a target. Higher is better, and a hollow one is ruled out by a cap."
    if wordy := where(points, is_within_cap=True, is_within_other_word_cap=False):
        reading += f" Left of the line, the cap on other words rules out {len(wordy)}."
    x_axis = charts.rate_axis(f"FAR that {study.share} of accounts stay within", reaches=0)
    chart = Chart(drawn, x_axis, charts.rate_axis("Held-out recall"))
    note = "Dashed lines fit each main word separately." if first(points, scope="per_word") else ""
    return View(reading, [chart], note) if points else None


def guarantee(study: Study) -> View | None:
    rows = study.table("guarantees order by scale")
    promise = f"at least {study.share} of new accounts like these keep their FAR within {study.cap}"
    reading = f"No threshold within the caps gives confidence that {promise}."
    if all(values(rows, "accounts_short")):
        reading = f"There are too few accounts to say with confidence that {promise}."
    if known(rows, "threshold"):
        reading = f"With {study.level} confidence, {promise} at each threshold below."
    figures: dict[str, Column] = {
        "Threshold": study.threshold,
        "Recall": shown("recall", percent),
        "Accounts": lambda row: Cell(count(row["n_accounts"]), f"{row['accounts_needed']} needed"),
    }
    note = (
        f"These are not thresholds to deploy. The promise is for {study.negatives}, as observed "
        "at these accounts' numbers of trials"
        + (", and only roughly, since accounts share references." if study.has_clips else ".")
    )
    table = Table(rows, {"Scale": shown("scale", str)}, figures)
    return View(reading, [table], note) if rows else None


def targets(study: Study) -> Views:
    points = [p for p in known(study.points, "threshold") if p["repeats"] or p["is_qualified"]]
    sql = """
        select fits.*, rates.accept_rate from verification__thresholds as fits
        inner join verification__confusion as rates using (scale, scope, target_far, word)
        where repeat = 0 and is_main_word and trial_kind = 'positive' order by accept_rate, word
    """
    words, methods = grouped(study.rows(sql), method), _chosen_first(points, method)
    return {name: _targets(study, rows, words.get(name, [])) for name, rows in methods.items()}


def _targets(study: Study, points: list[Row], words: list[Row]) -> View:
    def own(word: str, point: Row) -> Cell:
        row = first(words, word=word, target_far=point["target_far"])
        return Cell(study.threshold(row), percent(row["accept_rate"])) if row else Cell("")

    worst = list(grouped(words, "word"))[:_MOST_WORDS]
    figures: dict[str, Column] = {f"“{word}”": partial(own, word) for word in worst}
    figures = (figures or {"Threshold": study.threshold}) | {"Recall": shown("recall", percent)}
    figures["Other words accepted"] = shown("other_word_far", percent)
    figures["Recall ceiling"] = shown("recall_ceiling", percent)
    if known(points, "far_mean"):
        figures |= {f"FAR {at}": shown(f"far_{at}", percent) for at in ("mean", "p75", "max")}
        figures["Repeats within cap"] = lambda p: f"{p['repeats_within_cap']} of {p['repeats']}"
        figures["Accounts mostly over"] = shown("accounts_over_cap")
    labels = {"Target FAR": shown("target_far", given_percent), "Verdict": _verdict}
    table = Table(points, labels, figures, is_marked=lambda p: p["is_chosen"])
    table.slider, table.source = "Move the target", "verification__operating_points"
    rule = "the one of highest recall, with a margin under the caps where that costs little"
    rule = "pinned" if first(study.points, is_pinned=True) else rule
    return View(
        f"Of {counted(len(points), 'target')}, {len(where(points, is_qualified=True))} kept within "
        f"the caps on held-out accounts. The choice, over all methods, is {rule}.",
        [table],
        "Thresholds are fitted on all of dev. Mostly over: above the cap in 70% of repeats."
        + " The ceiling keeps untaught words out." * bool(known(points, "recall_ceiling"))
        + (" The words with the lowest recall show their threshold and recall." if worst else ""),
    )


def _verdict(point: Row) -> Cell:
    if point["is_chosen"]:
        return Cell("Chosen", tone="good" if point["is_qualified"] else "caution")
    if point["is_qualified"]:
        return Cell("Within caps", "saturated" if point["is_saturated"] else "")
    return Cell("Ruled out", "" if point["is_within_other_word_cap"] else "other words")


def _chosen_first(points: list[Row], key: Callable[[Row], Any]) -> dict[Any, list[Row]]:
    return dict(sorted(grouped(points, key).items(), key=lambda g: not first(g[1], is_chosen=True)))


def _cap(study: Study, along: str) -> Series:
    return charts.rule(along, study.settings["far_cap"], f"Cap, {study.cap}", charts.RED)


def _ink(study: Study, scale: str) -> str:
    return charts.PALETTE[list(grouped(study.points, "scale")).index(scale)]
