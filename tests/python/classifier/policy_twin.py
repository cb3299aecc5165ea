"""The policy search, the slow and obvious way: a queue of items, worked through day by day."""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import groupby

from scipy import stats

EPSILON = 1e-9


def with_traffic(rows):
    """Add `arrivals`, and `stands_for`: the traffic that the row's label speaks for."""
    rows = [row for row in rows if row.get("weight") != 0]
    n_rows = Counter(row.get("action") for row in rows)
    n_labels = Counter(row.get("action") for row in rows if row["label"] is not None)
    result = []
    for row in rows:
        action, is_labelled = row.get("action"), row["label"] is not None
        if "weight" in row:
            arrivals = stands_for = row["weight"] if is_labelled else 0
        else:
            arrivals, stands_for = 1, n_rows[action] / n_labels[action] if is_labelled else 0
        result.append({**row, "arrivals": arrivals, "stands_for": stands_for})
    return result


@dataclass
class Run:
    """`fates` holds (row, share of it) under each of pass, review and block."""

    fates: dict = field(default_factory=lambda: defaultdict(list))
    days: list = field(default_factory=list)
    longest_wait: int = 0

    def total(self, fate, label=None, segment=None):
        return sum(
            share * (row["arrivals"] if label is None else row["stands_for"])
            for row, share in self.fates[fate]
            if label in (None, row["label"]) and segment in (None, row.get("segment"))
        )


def run_policy(rows, review, block, capacity, overflow, flags=lambda score, at: score >= at):
    run, waiting = Run(), deque()
    by_day = defaultdict(list)
    for row in rows:
        by_day[row["event_at"].date()].append(row)
    day = min(by_day)
    while day <= max(by_day) or waiting:
        arrivals = []
        for row in by_day.get(day, []):
            if flags(row["score"], block):
                run.fates["block"].append((row, 1))
            elif not flags(row["score"], review):
                run.fates["pass"].append((row, 1))
            elif row["arrivals"]:
                arrivals.append(row)
        if overflow == "carry":
            run.fates["review"] += [(row, 1) for row in arrivals]
            waiting += [[day, row["arrivals"]] for row in arrivals]
            reviewed = _review_oldest_first(run, waiting, day, capacity)
        else:
            reviewed = _review_and_spill(run, arrivals, capacity, overflow)
        if day <= max(by_day):
            arrived = sum(row["arrivals"] for row in arrivals)
            run.days.append(
                {
                    "day": day.isoformat(),
                    "arrived": arrived,
                    "reviewed": reviewed,
                    "overflowed": max(arrived - capacity, 0),
                    "backlog": sum(left for _, left in waiting),
                }
            )
        day += timedelta(days=1)
    return run


def _review_oldest_first(run, waiting, today, capacity):
    room = capacity
    while waiting and room > EPSILON:
        done = min(room, waiting[0][1])
        room -= done
        waiting[0][1] -= done
        run.longest_wait = max(run.longest_wait, (today - waiting[0][0]).days)
        if waiting[0][1] <= EPSILON:
            waiting.popleft()
    return capacity - room


def _review_and_spill(run, arrivals, capacity, overflow):
    room = capacity
    arrivals.sort(key=lambda row: row["score"], reverse=overflow == "pass")
    for _, group in groupby(arrivals, key=lambda row: row["score"]):
        tied = list(group)
        size = sum(row["arrivals"] for row in tied)
        share = 1 if size <= room + EPSILON else room / size
        room -= share * size
        run.fates["review"] += [(row, share) for row in tied]
        run.fates[overflow] += [(row, 1 - share) for row in tied if share < 1]
    return capacity - room


def effective_size(rows, level):
    """Korn and Graubard's, for the share of positives among the labelled rows."""
    labelled = [row for row in rows if row["label"] is not None]
    clusters = defaultdict(lambda: [0, 0])
    for position, row in enumerate(labelled):
        cluster = clusters[row.get("account_id", position)]
        cluster[0] += row["stands_for"] * row["label"]
        cluster[1] += row["stands_for"]
    n_clusters, total = len(clusters), sum(n for _, n in clusters.values())
    if len({row["label"] for row in labelled}) < 2 or n_clusters == 1:
        return n_clusters
    p = sum(x for x, _ in clusters.values()) / total
    squares = sum((x - p * n) ** 2 for x, n in clusters.values())
    variance = n_clusters / (n_clusters - 1) * squares / total**2
    if variance < 1e-15:
        return len(labelled)
    t_events, t_clusters = stats.t.ppf(level, [len(labelled) - 1, n_clusters - 1])
    return min(len(labelled), p * (1 - p) / variance * (t_events / t_clusters) ** 2)


def judge(rows, review, block, settings, flags=lambda score, at: score >= at):
    """A row of classifier__policies."""
    capacity, costs = settings["review_capacity"], settings["costs"]
    run = run_policy(rows, review, block, capacity, settings["overflow"], flags)
    n_days, arrived = len(run.days), sum(day["arrived"] for day in run.days)
    true_blocks, false_blocks = run.total("block", True), run.total("block", False)
    missed, blocked = run.total("pass", True), run.total("block")
    positives = missed + true_blocks + run.total("review", True)

    precision = lower = None
    if true_blocks + false_blocks:
        precision = true_blocks / (true_blocks + false_blocks)
        at_block, at_review = (
            _design_effect([row for row in rows if flags(row["score"], threshold)])
            for threshold in (block, review)
        )
        spilled = arrived - run.total("review") if settings["overflow"] == "block" else 0
        at_block = at_block or at_review
        effect = at_block + (at_review - at_block) * spilled / (arrived or 1)
        x, others = true_blocks / effect, false_blocks / effect
        lower = stats.beta.ppf(0.05, x, others + 1) if x else 0

    recall = 1 - missed / positives if positives else None
    is_precise = lower is not None and lower >= settings["block_precision_floor"] - EPSILON
    broken = {
        "review_capacity": arrived / n_days > capacity + EPSILON,
        "max_wait_days": run.longest_wait > settings["max_wait_days"],
        "block_precision_floor": blocked > 0 and not is_precise,
        "recall_unknown": recall is None,
        "min_recall": recall is not None and recall < settings["min_recall"] - EPSILON,
    }
    return {
        "review_threshold": review,
        "block_threshold": block,
        "blocked": blocked,
        "block_precision": precision,
        "block_precision_lower": lower,
        "recall": recall,
        "missed": missed,
        "reviews_per_day": arrived / n_days,
        "overflow_per_day": sum(day["overflowed"] for day in run.days) / n_days,
        "max_wait_days": run.longest_wait,
        "cost": costs["miss"] * missed
        + costs["false_block"] * false_blocks
        + costs["review"] * run.total("review"),
        "reason": ", ".join(name for name, is_broken in broken.items() if is_broken) or None,
    }


def _design_effect(rows):
    size = effective_size(rows, 0.95)
    return sum(row["stands_for"] for row in rows) / size if size else None


def search(rows, settings):
    thresholds = [*sorted({row["score"] for row in rows if row["label"]}), math.inf]
    return [
        judge(rows, review, block, settings)
        for review in thresholds
        for block in thresholds
        if review <= block
    ]


def cheapest(candidates):
    feasible = [candidate for candidate in candidates if candidate["reason"] is None]
    return min(
        feasible,
        key=lambda c: (round(c["cost"], 7), -c["review_threshold"], -c["block_threshold"]),
        default=None,
    )
