"""Why this operating point: every candidate's held-out false accepts and recall."""

from cutline.report import charts
from cutline.report.charts import RED, Spec
from cutline.report.outputs import first, grouped, known, where
from cutline.report.parts import Cell, Chart, Column, Panel, Row, Table, View
from cutline.report.verification.study import Study, method_name
from cutline.report.wording import count, counted, given_percent, percent, plain, shown

_MOST_WORDS = 4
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
        trace["marker"]["symbol"] = ["circle" if p["is_qualified"] else "x" for p in rows]
        trace["legendgroup"] = rows[0]["scale"]
        if rows[0]["scope"] == "per_word":
            trace["line"]["dash"], trace["showlegend"] = "dot", False
        else:
            trace["name"] = rows[0]["scale"]
        traces.append(trace)
    reading = "Each point is a target. Higher is better, and a cross is ruled out by a cap."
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
    methods = _chosen_first(study, [{**p, "name": method_name(p)} for p in points], "name")
    words = study.outputs.rows(
        """
        select fits.*, rates.accept_rate from verification__thresholds as fits
        inner join verification__confusion as rates using (scale, scope, target_far, word)
        where repeat = 0 and is_main_word and trial_kind = 'positive' order by accept_rate, word
        """
    )
    views = {name: _points_view(study, rows, words) for name, rows in methods.items()}
    return Panel("What a looser target buys", views, "Method", is_wide=True)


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
    rule = "pinned" if first(study.points, is_pinned=True) else "the highest recall among them"
    return View(
        f"Of {counted(len(points), 'target')}, {len(where(points, is_qualified=True))} kept within "
        f"the caps on held-out accounts. The choice, over all methods, is {rule}.",
        [table],
        "Thresholds are fitted on all of dev. An account is over the cap when it is so in 70% of "
        "repeats; three in four are at or under p75."
        + (" The words with the lowest recall show their threshold and recall." if by_word else ""),
    )


def _verdict(point: Row) -> Cell:
    if point["is_chosen"]:
        return Cell("Chosen", tone="good" if point["is_qualified"] else "caution")
    if point["is_qualified"]:
        return Cell("Within caps", "saturated" if point["is_saturated"] else "")
    return Cell("Ruled out", "" if point["is_within_other_word_cap"] else "other words")


def _chosen_first(study: Study, points: list[Row], key: str) -> dict[str, list[Row]]:
    groups = grouped(points, key).items()
    return dict(sorted(groups, key=lambda group: not first(group[1], is_chosen=True)))


def _cap(study: Study, along: str) -> Spec:
    return charts.rule(along, study.outputs.settings["far_cap"], f"Cap, {study.cap}", RED)


def _ink(study: Study, scale: str) -> str:
    return charts.colour(list(grouped(study.points, "scale")).index(scale))
