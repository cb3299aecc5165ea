"""The policy search, the slow and obvious way: a queue of items, worked through day by day."""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from itertools import groupby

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
        if row["arrivals"]:
            by_day[row["event_at"].date()].append(row)
    dates, day = sorted(by_day), 0
    while day < len(dates) or waiting:
        arrivals = []
        for row in by_day[dates[day]] if day < len(dates) else []:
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
        if day < len(dates):
            arrived = sum(row["arrivals"] for row in arrivals)
            run.days.append(
                {
                    "day": dates[day].isoformat(),
                    "arrived": arrived,
                    "reviewed": reviewed,
                    "overflowed": max(arrived - capacity, 0),
                    "backlog": sum(left for _, left in waiting),
                }
            )
        day += 1
    return run


def _review_oldest_first(run, waiting, today, capacity):
    room = capacity
    while waiting and room > EPSILON:
        done = min(room, waiting[0][1])
        room -= done
        waiting[0][1] -= done
        run.longest_wait = max(run.longest_wait, today - waiting[0][0])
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


def judge(rows, review, block, settings, flags=lambda score, at: score >= at):
    """A row of classifier__policies."""
    capacity, costs = settings["review_capacity"], settings["costs"]
    run = run_policy(rows, review, block, capacity, settings["overflow"], flags)
    n_days, arrived = len(run.days), sum(day["arrived"] for day in run.days)
    true_blocks, false_blocks = run.total("block", True), run.total("block", False)
    missed, blocked = run.total("pass", True), run.total("block")
    positives = missed + true_blocks + run.total("review", True)

    labelled_blocks = true_blocks + false_blocks
    precision = true_blocks / labelled_blocks if labelled_blocks else None
    recall = 1 - missed / positives if positives else None
    return {
        "review_threshold": review,
        "block_threshold": block,
        "blocked": blocked,
        "block_precision": precision,
        "recall": recall,
        "missed": missed,
        "reviews_per_day": arrived / n_days,
        "overflow_per_day": sum(day["overflowed"] for day in run.days) / n_days,
        "max_wait_days": run.longest_wait,
        "cost": costs["miss"] * missed
        + costs["false_block"] * false_blocks
        + costs["review"] * run.total("review"),
    }


def search(rows, settings):
    thresholds = [*sorted({row["score"] for row in rows if row["label"]}), math.inf]
    return [
        judge(rows, review, block, settings)
        for review in thresholds
        for block in thresholds
        if review <= block
    ]


def campaign_variance(rows):
    """What docs/method/classifier.md adds to the variance of recall."""

    def shares(label, key):
        totals = Counter()
        for place, row in enumerate(rows):
            if row["label"] is label:
                totals[key(place, row)] += row["stands_for"]
        return Counter({name: each / totals.total() for name, each in totals.items()})

    events = shares(True, lambda place, _: place)
    accounts = shares(True, lambda place, row: row.get("account_id", place))
    days, usual = (shares(label, lambda _, row: row["event_at"].date()) for label in (True, False))
    of_events, of_accounts, of_days = (
        sum(share**2 for share in each.values()) for each in (events, accounts, days)
    )
    uneven = min(
        sum((days[day] - usual[day]) ** 2 for day in days | usual), of_days - 1 / len(days | usual)
    )
    return sum(
        excess * min(2 * excess / worst, 1) * math.exp(-1 / worst / 50)
        for excess, worst in [
            (of_accounts - 1 / len(accounts) - of_events, of_accounts),
            (uneven - of_accounts, of_days),
        ]
        if excess > 0
    )
