"""Why this operating point: every candidate's held-out false accepts and recall."""

from cutline.report import charts
from cutline.report.charts import RED, Spec
from cutline.report.outputs import first, grouped, known, where
from cutline.report.parts import Cell, Chart, Panel, Row, Table, View
from cutline.report.verification.study import Study, method_name
from cutline.report.wording import (
    count,
    counted,
    exactly,
    given_percent,
    percent,
    plain,
    score,
    score_figure,
    shown,
)

_BOX = {
    "lowerfence": "far_min",
    "q1": "far_p25",
    "median": "far_median",
    "q3": "far_p75",
    "upperfence": "far_max",
}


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
    traces = [
        {
            "type": "box",
            "name": scale,
            "x": [targets.index(point["target_far"]) for point in rows],
            **{part: charts.values(rows, column) for part, column in _BOX.items()},
            "line": {"color": _ink(study, scale), "width": 1.5},
            "hoverinfo": "y+name",
        }
        for scale, rows in grouped(points, "scale").items()
    ]
    target_lines = {
        "type": "scatter",
        "mode": "lines",
        "name": "Target",
        "x": [x for at in range(len(targets)) for x in (at - 0.45, at + 0.45, None)],
        "y": [y for target in targets for y in (target, target, None)],
        "line": {"color": "#47515e", "width": 1.5, "dash": "dot"},
        "hoverinfo": "skip",
    }
    # One account at 100% would flatten every box.
    top = max(3 * points[0]["far_cap"], 1.4 * max(point["far_p75"] for point in points))
    highest = max(point["far_max"] for point in points)
    cut = f" Whiskers that leave the chart reach up to {percent(highest)}." if highest > top else ""
    top = 1.04 * min(top, max(highest, points[0]["far_cap"], *targets))
    layout = {
        "boxmode": "group",
        "boxgap": 0.2,
        "xaxis": charts.columns_axis([given_percent(target) for target in targets], "Target FAR"),
        "yaxis": charts.rate_axis("Held-out FAR of an account", range=[-0.02 * top, top]),
        "shapes": [_cap(study, "y")],
    }
    within = [point["target_far"] for point in where(points, is_within_cap=True)]
    reading = f"The highest target that keeps {study.share} of accounts within the cap is "
    return View(
        f"A mean hides the accounts that fare worst. {reading}{given_percent(max(within))}."
        if within
        else f"No target keeps {study.share} of accounts within the cap of {study.cap}.",
        [Chart([*traces, target_lines], layout, 360)],
        "A box spans the middle half of accounts and its whiskers span them all, averaged over "
        f"repeats.{cut}",
    )


def recall_against_far(study: Study) -> Panel:
    title = "What recall costs"
    points = known(study.points, "recall", "far_at_cap_percentile")
    if not points:
        return Panel(title, {})
    hover = "target %{customdata:.3~%}<br>FAR %{x}, recall %{y}"
    traces = []
    for name, rows in grouped([{**p, "name": method_name(p)} for p in points], "name").items():
        x, y = charts.values(rows, "far_at_cap_percentile"), charts.values(rows, "recall")
        trace = charts.line(name, x, y, _ink(study, rows[0]["scale"]), hover, mode="lines+markers")
        trace["customdata"] = charts.values(rows, "target_far")
        trace["legendgroup"] = rows[0]["scale"]
        if rows[0]["scope"] == "per_word":
            trace["line"]["dash"], trace["showlegend"] = "dot", False
        else:
            trace["name"] = rows[0]["scale"]
        traces.append(trace)
    reading = "Each point is a target. Higher is better, and points right of the cap are ruled out."
    if chosen := first(points, is_chosen=True):
        traces.append(charts.ring("Chosen", chosen["far_at_cap_percentile"], chosen["recall"]))
    layout = {
        "xaxis": charts.rate_axis(
            f"FAR that {study.share} of accounts stay within", rangemode="tozero"
        ),
        "yaxis": charts.rate_axis("Held-out recall"),
        "shapes": [_cap(study, "x")],
    }
    note = "Dotted lines fit each main word separately." if first(points, scope="per_word") else ""
    return Panel(title, View(reading, [Chart(traces, layout)], note))


def guarantee(study: Study) -> Panel:
    met = known(study.guarantees, "threshold")
    promise = f"at least {study.share} of new accounts like these keep their FAR within {study.cap}"
    if met:
        # Picking the scale for its recall here would spend some of the stated confidence.
        best = (study.chosen and first(met, scale=study.chosen["scale"])) or met[0]
        reading = (
            f"With {study.outputs.level} confidence, {promise} when {best['scale']} scores are "
            f"accepted from {score(best['threshold'])}. Recall is then {percent(best['recall'])}."
        )
    else:
        reading = f"There are too few accounts to say with confidence that {promise}."
    table = Table(
        study.guarantees,
        {"Scale": shown("scale")},
        {
            "Threshold": shown("threshold", score_figure),
            "Recall": shown("recall", percent),
            "Accounts": lambda row: Cell(
                count(row["n_accounts"]), f"{row['accounts_needed']} needed"
            ),
        },
        note="The guarantee has its own threshold, apart from the chosen policy's. It speaks of "
        "FAR as observed at these accounts' numbers of trials"
        + (", and is approximate, since accounts share references." if study.has_clips else "."),
    )
    exact = exactly({f"{row['scale']} threshold": row["threshold"] for row in met})
    return Panel("The guarantee", View(reading, [table], exact))


def operating_points(study: Study) -> Panel:
    points = [point for point in known(study.points, "threshold") if point["repeats"]]
    methods = _chosen_first(study, [{**p, "name": method_name(p)} for p in points], "name")
    views = {name: _points_view(study, rows) for name, rows in methods.items()}
    return Panel("Operating points", views, "Method", is_wide=True)


def _points_view(study: Study, points: list[Row]) -> View:
    figures = {
        "Threshold": shown("threshold", score_figure),
        "Recall": shown("recall", percent),
        "FAR mean": shown("far_mean", percent),
        "FAR median": shown("far_median", percent),
        "FAR p75": shown("far_p75", percent),
        "FAR max": shown("far_max", percent),
        "Repeats within cap": lambda row: f"{row['repeats_within_cap']} of {row['repeats']}",
        "Accounts over cap": lambda row: Cell(
            count(row["accounts_over_cap"]),
            f"at most {percent(row['share_over_cap_upper'])}",
        ),
    }
    if known(points, "other_word_far"):
        figures["Other words accepted"] = shown("other_word_far", percent)
    table = Table(
        points,
        {"Target FAR": shown("target_far", given_percent), "Verdict": _verdict},
        figures,
        is_marked=lambda row: row["is_chosen"],
        source="verification__operating_points",
    )
    n_within = len(where(points, is_within_cap=True))
    rule = (
        "The choice is pinned by the setting policy."
        if first(study.points, is_pinned=True)
        else "The choice is the highest recall that does so, over all methods."
    )
    return View(
        f"Of {counted(len(points), 'target')}, {n_within} stayed within the cap in at least 90% of "
        f"repeats. {rule}",
        [table],
        f"Figures are from {counted(points[0]['n_accounts'], 'held-out account')} with enough "
        f"{study.negatives}; recall is from all of dev. Thresholds are fitted on all of dev. "
        "An account is over the cap when it is so in 70% of repeats.",
    )


def _verdict(point: Row) -> Cell:
    if point["is_chosen"]:
        return Cell("Chosen", tone="good" if point["is_within_cap"] else "caution")
    verdict = "Within cap" if point["is_within_cap"] else "Over cap"
    return Cell(verdict, "saturated" if point["is_saturated"] else "")


def _chosen_first(study: Study, points: list[Row], key: str) -> dict[str, list[Row]]:
    groups = grouped(points, key).items()
    return dict(sorted(groups, key=lambda group: not first(group[1], is_chosen=True)))


def _cap(study: Study, along: str) -> Spec:
    return charts.rule(along, study.outputs.settings["far_cap"], f"Cap, {study.cap}", RED)


def _ink(study: Study, scale: str) -> str:
    return charts.colour(list(grouped(study.points, "scale")).index(scale))
