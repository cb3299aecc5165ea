"""Why this operating point: every candidate's held-out false accepts and recall."""

from dataclasses import replace
from typing import Any

from cutline.report import charts
from cutline.report.charts import INK, RED
from cutline.report.outputs import first, grouped, known, where
from cutline.report.parts import Cell, Chart, Column, Panel, Row, Series, Table, View
from cutline.report.verification.study import Study, method, method_name
from cutline.report.wording import count, counted, given_percent, percent, plain, shown

_MOST_WORDS = 4
_BOX = ("min", "p25", "median", "p75", "max")


def far_distributions(study: Study) -> Panel:
    views = {
        plain(scope): _distributions(study, points)
        for scope, points in _chosen_first(
            study, known(study.points, "far_median"), "scope"
        ).items()
    }
    return Panel("False accepts, account by account", views, "Scope", is_wide=True)


def _distributions(study: Study, points: list[Row]) -> View:
    targets = sorted(grouped(points, "target_far"))
    scales = grouped(points, "scale")
    width, drawn = 0.8 / len(scales), []
    for place, (scale, rows) in enumerate(scales.items()):
        x = [targets.index(row["target_far"]) - 0.4 + (place + 0.5) * width for row in rows]
        least, p25, median, p75, most = (charts.values(rows, f"far_{part}") for part in _BOX)
        tips = [", ".join(f"{at} {percent(row[f'far_{at}'])}" for at in _BOX) for row in rows]
        box = Series(scale, x, p75, _ink(study, scale), "bars", bases=p25, tips=tips)
        drawn += [
            replace(box, y=most, bases=least, width=len(targets) / 250, tips=[]),
            replace(box, width=min(0.7 * width, len(targets) / 30)),
            Series("", x, median, INK, "dots", radii=[2.5], tips=[]),
        ]
    ends = [x for at in range(len(targets)) for x in (at - 0.45, at + 0.45, None)]
    y = [y for target in targets for y in (target, target, None)]
    drawn += [Series("Target", ends, y, charts.GREY, "dashed", tips=[]), _cap(study, "y")]
    # One account at 100% would flatten every box.
    top = max(3 * points[0]["far_cap"], 1.4 * max(point["far_p75"] for point in points))
    highest = max(point["far_max"] for point in points)
    cut = f" Whiskers that leave the chart reach up to {percent(highest)}." if highest > top else ""
    top = min(top, max(highest, points[0]["far_cap"], *targets))
    x_axis = charts.named_axis("Target FAR", [given_percent(target) for target in targets])
    within = [point["target_far"] for point in where(points, is_within_cap=True)]
    reading = f"The highest target that keeps {study.share} of accounts within the cap is "
    return View(
        f"A mean hides the accounts that fare worst. {reading}{given_percent(max(within))}, on the "
        "best scale."
        if within
        else f"No target keeps {study.share} of accounts within the cap of {study.cap}.",
        [Chart(drawn, x_axis, charts.unit_axis("Held-out FAR of an account", top))],
        "A box spans the middle half of accounts, its dot is the median and its whiskers span "
        f"them all, averaged over repeats.{cut}",
    )


def recall_against_far(study: Study) -> Panel:
    title = "What recall costs"
    points = known(study.points, "recall", "far_at_cap_percentile")
    if not points:
        return Panel(title, {})
    drawn = [_cap(study, "x")]
    for name, rows in grouped([{**p, "name": method_name(p)} for p in points], "name").items():
        scale = rows[0]["scale"]
        line = charts.series("", rows, "far_at_cap_percentile", "recall", _ink(study, scale))
        tips = [
            f"{name}, target {given_percent(p['target_far'])}: recall {percent(p['recall'])}"
            for p in rows
        ]
        is_per_word = rows[0]["scope"] == "per_word"
        drawn += [
            replace(line, name=scale, style="dashed" if is_per_word else "line", tips=[]),
            replace(line, style="rings", radii=[3], tips=tips),
            replace(line, style="dots", radii=[3 * p["is_qualified"] for p in rows], tips=[]),
        ]
    reading = "Each point is a target. Higher is better, and a hollow one is ruled out by a cap."
    if chosen := where(points, is_chosen=True):
        ring = charts.series("Chosen", chosen, "far_at_cap_percentile", "recall", INK, radii=[8])
        drawn.append(replace(ring, style="rings", tips=[]))
    x_axis = charts.rate_axis(f"FAR that {study.share} of accounts stay within", reaches=0)
    chart = Chart(drawn, x_axis, charts.rate_axis("Held-out recall"))
    note = "Dashed lines fit each main word separately." if first(points, scope="per_word") else ""
    return Panel(title, View(reading, [chart], note))


def guarantee(study: Study) -> Panel:
    rows = study.rows("guarantees order by scale")
    promise = f"at least {study.share} of new accounts like these keep their FAR within {study.cap}"
    reading = f"There are too few accounts to say with confidence that {promise}."
    if known(rows, "threshold"):
        reading = f"With {study.outputs.level} confidence, {promise} at each threshold below."
    figures = {
        "Threshold": study.threshold,
        "Recall": shown("recall", percent),
        "Accounts": lambda row: Cell(count(row["n_accounts"]), f"{row['accounts_needed']} needed"),
    }
    note = (
        f"These are not thresholds to deploy: they answer for {study.negatives} alone, as observed "
        "at these accounts' numbers of trials"
        + (", and only roughly, since accounts share references." if study.has_clips else ".")
    )
    table = Table(rows, {"Scale": shown("scale")}, figures)
    return Panel("The guarantee", View(reading, [table], note) if rows else {})


def operating_points(study: Study) -> Panel:
    points = [p for p in known(study.points, "threshold") if p["repeats"] or p["is_qualified"]]
    methods = _chosen_first(study, [{**p, "method": method(p)} for p in points], "method")
    words = study.outputs.rows(
        """
        select fits.*, rates.accept_rate from verification__thresholds as fits
        inner join verification__confusion as rates using (scale, scope, target_far, word)
        where repeat = 0 and is_main_word and trial_kind = 'positive' order by accept_rate, word
        """
    )
    views = {name: _points_view(study, rows, words) for name, rows in methods.items()}
    return Panel("What a looser target buys", views, ("Scale", "Scope"), is_wide=True)


def _points_view(study: Study, points: list[Row], words: list[Row]) -> View:
    def own(word: str) -> Column:
        def cell(point: Row) -> Cell:
            row = first(by_word[word], target_far=point["target_far"])
            return Cell(study.threshold(row), percent(row["accept_rate"])) if row else Cell("")

        return cell

    by_word = grouped(where(words, scale=points[0]["scale"], scope=points[0]["scope"]), "word")
    figures = {f"“{word}”": own(word) for word in list(by_word)[:_MOST_WORDS]}
    figures = (figures or {"Threshold": study.threshold}) | {"Recall": shown("recall", percent)}
    if known(points, "other_word_far"):
        figures["Other words accepted"] = shown("other_word_far", percent)
    if known(points, "far_mean"):
        figures |= {f"FAR {at}": shown(f"far_{at}", percent) for at in ("mean", "p75", "max")}
        figures["Repeats within cap"] = lambda p: f"{p['repeats_within_cap']} of {p['repeats']}"
        figures["Accounts over cap"] = shown("accounts_over_cap", count)
    labels = {"Target FAR": shown("target_far", given_percent), "Verdict": _verdict}
    source = "verification__operating_points"
    table = Table(points, labels, figures, is_marked=lambda p: p["is_chosen"], source=source)
    table.slider = "Move the target"
    rule = "the highest recall among them, with a margin on other words where that costs little"
    rule = "pinned" if first(study.points, is_pinned=True) else rule
    return View(
        f"Of {counted(len(points), 'target')}, {len(where(points, is_qualified=True))} kept within "
        f"the caps on held-out accounts. The choice, over all methods, is {rule}.",
        [table],
        "Thresholds are fitted on all of dev. An account is over the cap when it is so in 70% of "
        "repeats."
        + (" The words with the lowest recall show their threshold and recall." if by_word else ""),
    )


def _verdict(point: Row) -> Cell:
    if point["is_chosen"]:
        return Cell("Chosen", tone="good" if point["is_qualified"] else "caution")
    if point["is_qualified"]:
        return Cell("Within caps", "saturated" if point["is_saturated"] else "")
    return Cell("Ruled out", "" if point["is_within_other_word_cap"] else "other words")


def _chosen_first(study: Study, points: list[Row], key: str) -> dict[Any, list[Row]]:
    groups = grouped(points, key).items()
    return dict(sorted(groups, key=lambda group: not first(group[1], is_chosen=True)))


def _cap(study: Study, along: str) -> Series:
    return charts.rule(along, study.outputs.settings["far_cap"], f"Cap, {study.cap}", RED)


def _ink(study: Study, scale: str) -> str:
    return charts.colour(list(grouped(study.points, "scale")).index(scale))
