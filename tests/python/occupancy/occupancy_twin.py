"""The occupancy method, slow and obvious: every date is fitted again from nothing."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit
from sklearn.isotonic import IsotonicRegression


def clean(rows):
    """The kept polls in time order, and the count of each outcome."""
    outcomes, instants, kept = Counter(), defaultdict(list), []
    for row in rows:
        if row["state"] not in (0, 1, 2):
            outcomes["unknown_state"] += 1
            continue
        seats = None if row["seats"] is None or row["seats"] < 0 else row["seats"]
        instant = row["observed_at"], row["route_id"], row["vehicle_id"]
        instants[instant].append((row["stop_seq"], row["state"], seats))
    for (at, route, vehicle), readings in sorted(instants.items()):
        outcomes["repeated"] += len(readings) - len(set(readings))
        if len(set(readings)) > 1:
            outcomes["conflicting"] += len(set(readings))
            continue
        outcomes["kept"] += 1
        stop, state, seats = readings[0]
        poll = SimpleNamespace(at=at, route=route, vehicle=vehicle, named=stop, seats=seats)
        poll.stop, poll.date = stop - (state == 1), (at - timedelta(hours=3)).date()
        kept.append(poll)
    return kept, outcomes


def pair_up(polls, stops):
    """For routes whose stops are numbered by one."""
    listed = defaultdict(dict)
    for stop in stops:
        listed[stop["route_id"]][stop["stop_seq"]] = stop["is_boarding"]
    journeys = defaultdict(list)
    for poll in polls:
        journeys[poll.route, poll.vehicle].append(poll)
    pairs = []
    for journey in journeys.values():
        for before, after in pairwise(journey):
            pair = SimpleNamespace(**vars(after), before=before)
            pair.step, pair.gap = after.stop - before.stop, (after.at - before.at).total_seconds()
            passed, on_list = range(before.stop + 1, after.stop + 1), listed[after.route]
            pair.candidates = [stop for stop in passed if on_list.get(stop, True)]
            hour = after.at.hour
            pair.band = "morning" if 7 <= hour < 9 else "evening" if 17 <= hour < 20 else "other"
            pair.is_full = after.seats == 0
            rules = {
                "new_day": before.date != pair.date,
                "new_run": pair.step < 0 or pair.gap > 1800,
                "no_move": pair.step == 0,
                "impossible": pair.gap < 10 * (pair.step - 1),
                "too_many_stops": pair.step > 6,
                "unknown_stop": on_list and any(stop not in on_list for stop in passed),
                "not_boarding": not pair.candidates,
                "seats_unknown": after.seats is None,
                "point": pair.step == 1 and pair.gap <= 90,
                "interval": True,
            }
            pair.outcome = next(name for name, applies in rules.items() if applies)
            pairs.append(pair)
    return pairs


def upstream(polls, label):
    """(distance, seats) of the nearest bus before the stop at issue time, or None."""
    issued = label.at - timedelta(seconds=180)
    earliest = issued - timedelta(seconds=90)
    latest = {p.vehicle: p for p in polls if earliest <= p.at <= issued and p.route == label.route}
    behind = [
        (label.stop - poll.stop, np.inf if poll.seats is None else poll.seats)
        for poll in latest.values()
        if poll.stop < label.stop
    ]
    return min(behind) if behind and min(behind)[1] < np.inf else None


def fit_chain(pairs, prior, strength):
    seen = Counter((pair.before.seats == 0, pair.step, pair.is_full) for pair in pairs)

    def loss(log_odds):
        a, b = rates = expit(log_odds)
        table = np.array([[1 - a, a], [b, 1 - b]])
        fit = sum(
            count * np.log(np.linalg.matrix_power(table, step)[int(start), int(end)])
            for (start, step, end), count in seen.items()
        )
        return -fit - strength * (prior @ np.log(rates) + (1 - prior) @ np.log(1 - rates))

    return expit(minimize(loss, [-2.0, -2.0], jac="3-point", options={"gtol": 1e-8}).x)


class Fit:
    """Everything but the calibrator and `live`, from the given pairs."""

    def __init__(self, pairs):
        evidence = [pair for pair in pairs if pair.outcome in ("point", "interval")]
        points = [pair for pair in evidence if pair.outcome == "point"]
        self.base_rate = (sum(pair.is_full for pair in points) + 0.5) / (len(points) + 1)
        self.totals = defaultdict(lambda: np.zeros(2))
        for model, used in ("point_only", points), ("interval_weighted", evidence):
            for pair in used:
                for stop in pair.candidates:
                    for depth in 1, 2, 3:
                        key = model, *(pair.route, pair.band, stop)[:depth]
                        self.totals[key] += np.array([pair.is_full, 1]) / len(pair.candidates)
        for pair in points:
            self.totals[_half_hour(pair)] += [pair.is_full, 1]

        links = [pair for pair in evidence if pair.gap <= 90 and pair.before.seats is not None]
        self.overall = fit_chain(links, np.array([0.5, 0.5]), 0.001)
        self.chains = {
            group: fit_chain([pair for pair in links if _group(pair) == group], self.overall, 5)
            for group in set(map(_group, links))
        }

    def cell(self, model, *cell):
        rate = self.base_rate
        for depth in range(len(cell)):
            fulls, weight = self.totals[model, *cell[: depth + 1]]
            rate = (fulls + 6 * rate) / (weight + 6)
        return rate

    def markov_raw(self, label, bus):
        fulls, count = self.totals[_half_hour(label)]
        cell_risk = (fulls + 4 * self.cell("point_only", label.route)) / (count + 4)
        if bus is None:
            return cell_risk
        a, b = self.chains.get(_group(label), self.overall)
        table = np.linalg.matrix_power(np.array([[1 - a, a], [b, 1 - b]]), bus[0])
        return expit(0.9 * logit(cell_risk) + 0.1 * logit(table[int(bus[1] == 0), 1]))


def own_bus(pairs, lead_s):
    """Each pair, with (distance, seats) of its own bus at issue time, or None."""
    run = []
    for pair in pairs:
        is_same_bus = run and run[-1].vehicle == pair.vehicle and run[-1].route == pair.route
        run = run if is_same_bus else [pair.before]
        run = [pair] if pair.outcome in ("new_day", "new_run") else [*run, pair]
        *_, last = [None, *(p for p in run if p.at <= pair.at - timedelta(seconds=lead_s))]
        is_known = last and last.seats is not None and last.stop < pair.stop
        yield pair, (pair.stop - last.stop, last.seats) if is_known else None


def is_reading(pair):
    moves = "point", "interval", "not_boarding", "too_many_stops"
    return pair.outcome in moves and pair.seats is not None


def history(pairs, route, is_weekend, is_boarding):
    """The columns of occupancy__live_history, by stop and by slot of the clock."""
    readings = [pair for pair in pairs if is_reading(pair)]
    totals, network = np.zeros((2, 3, 24, 288)), np.zeros((2, 288))
    dates = sorted({pair.date for pair in readings if pair.route == route}, reverse=True)
    for pair in readings:
        if pair.route == route:
            cell = int(pair.date.weekday() > 4), slice(None), pair.stop, (slot(pair.at) - 36) % 288
            totals[cell] += np.array([1, pair.is_full, pair.seats]) / 2 ** (
                dates.index(pair.date) / 60
            )
        if (pair.date.weekday() > 4) == is_weekend and is_boarding(pair):
            away = abs((np.arange(288) - slot(pair.at) + 144) % 288 - 144)
            network += np.outer([1, pair.is_full], np.maximum(0, 1 - away / 7))

    def triangle(size, reach):
        return np.maximum(0, 1 - abs(np.subtract.outer(range(size), range(size))) / (reach + 1))

    def shrunk(sums, parent):
        return (sums[1:] + 3 * parent) / (sums[0] + 3)

    rate = (sum(pair.is_full for pair in readings) + 0.5) / (len(readings) + 1)
    overall = np.array([rate, np.mean([pair.seats for pair in readings])])[:, None, None]
    own, both = totals[int(is_weekend)], totals.sum(axis=0)
    whole = shrunk(both.sum(axis=(1, 2), keepdims=True), overall)
    by_stop = both.sum(axis=2, keepdims=True)
    like = _stops_likeness(both)
    day = shrunk(by_stop, shrunk(like * triangle(24, 2) @ by_stop, whole)) * np.ones(288)
    window = like * triangle(24, 2) @ own @ triangle(288, 2)
    rough = shrunk(window, shrunk(like * triangle(24, 4) @ both @ triangle(288, 6), whole))

    def alike(p, variance):
        z_squared = (p[:, :, None] - p[:, None]) ** 2 / (variance[:, :, None] + variance[:, None])
        return np.maximum(0, 1 - z_squared / 9)

    p = rough[0]
    variance = p * (1 - p) / (window[0] + 3)
    at_stop = np.einsum("stu,ksu->kst", alike(p, variance) * triangle(288, 12), own)
    pool = np.einsum("tsr,krt->kst", alike(p.T, variance.T) * triangle(24, 8), at_stop)
    near = shrunk(pool, rough)
    stop = shrunk(at_stop, near)
    grids = zip(["near", "stop", "day"], [near, stop, day], strict=True)
    found = {
        f"{name}_{kind}": np.roll(grid[place], 36, axis=1)
        for name, grid in grids
        for place, kind in enumerate(["rate", "seats"])
    }
    for name in ("near_rate", "stop_rate"):
        found[name] = 0.98 * found[name] + 0.02 * rate
    peak = logit(shrunk(network, rate)) - logit(rate)
    return found | {"wide_rate": 0.98 * expit(logit(found.pop("day_rate")) + peak) + 0.02 * rate}


def _stops_likeness(totals):
    counts, _, seats = np.add.reduceat(totals, range(0, 288, 12), axis=2)
    evidence, gaps = np.zeros((2, 24, 24))
    for one, other in np.ndindex(24, 24):
        if (both := counts[one] * counts[other] > 0).any():
            n, m = counts[one, both], counts[other, both]
            weights, differences = (
                1 / (1 / n + 1 / m),
                seats[one, both] / n - seats[other, both] / m,
            )
            evidence[one, other] = weights.sum()
            gaps[one, other] = np.average(differences, weights=weights)
    squares = evidence * gaps**2
    usual = (squares.trace(1) + 1e-6) / (evidence.trace(1) + 1e-6)
    return np.maximum(np.eye(24), 1 / (1 + (squares / usual + 3) / (evidence + 3)))


def live_terms(here, there, bus):
    """The situation and the terms, from the rows of history at the target and at the bus."""
    terms = {
        "intercept": 1,
        **{f"{name}_log_odds": logit(here[f"{name}_rate"]) for name in ("near", "stop", "wide")},
        "log_near_seats": np.log1p(here["near_seats"]),
    }
    if bus is None:
        return "no_upstream_bus", terms
    distance, seats = bus
    situation = "upstream_has_seats" if seats else "upstream_full"
    projected, most = seats - there["stop_seats"] + here["stop_seats"], here["most_seats"]
    terms["log_upstream_seats"], terms["log_distance"] = np.log1p(seats), np.log(distance)
    terms["projected_seats"] = np.arcsinh(projected)
    share = (1.02 * most - there["day_seats"]) / max(1.02 * most - here["day_seats"], 0.02)
    share = np.clip(share, 0.05, 1.5)
    terms["scaled_seats"] = most - (most - seats) / share
    terms["spare_seats"] = most * share - (most - seats)
    terms["crowding"] = np.log1p(max(0, most - seats)) - np.log1p(
        max(0, most - there["stop_seats"])
    )
    terms["crowding_by_near"] = terms["crowding"] * terms["near_log_odds"]
    return f"{situation}_from_{max(d for d in (1, 3, 6, 12) if d <= distance)}", terms


def hidden_share(pairs, route):
    """Of successive labels at a stop, the share with a whole skipping pair between them."""
    moves = [pair for pair in pairs if pair.route == route and is_reading(pair)]
    skips = [pair for pair in moves if pair.outcome != "point"]
    labels = [pair for pair in moves if pair.outcome == "point"]
    labels.sort(key=lambda pair: (pair.stop, pair.at, pair.vehicle))
    return np.mean(
        [
            any(
                first.at <= skip.before.at and skip.at <= second.before.at
                for skip in skips
                if skip.before.stop < first.stop <= skip.stop
            )
            for first, second in pairwise(labels)
            if (first.stop, first.date) == (second.stop, second.date)
        ]
    )


def forecasts(polls, pairs):
    """A dict for each point label after the first date."""
    done = []
    for date in sorted({pair.date for pair in pairs if is_reading(pair)})[1:]:
        fit = Fit([pair for pair in pairs if pair.date < date])
        recent = [poll for poll in polls if 0 <= (date - poll.date).days <= 1]
        for label in pairs:
            if label.date == date and label.outcome == "point":
                cell = label.route, label.band, label.stop
                done.append(
                    {
                        "label": label,
                        "base_rate": fit.base_rate,
                        "point_only": fit.cell("point_only", *cell),
                        "interval_weighted": fit.cell("interval_weighted", *cell),
                        "markov_raw": fit.markov_raw(label, upstream(recent, label)),
                    }
                )
    return done


def calibrated(dates, scores, labels):
    result = scores.copy()
    for date in set(dates):
        earlier = dates < date
        if earlier.sum() >= 50 and labels[earlier].sum() >= 5:
            fit = IsotonicRegression().fit([0, 1, *scores[earlier]], [1, 0, *labels[earlier]])
            result[dates == date] = fit.predict(scores[dates == date])
    return result


def slot(at):
    return (at.hour * 60 + at.minute) // 5


def _half_hour(pair):
    return "half_hour", pair.route, pair.stop, slot(pair.at) // 6


def _group(pair):
    return pair.route, "am" if pair.at.hour < 12 else "pm", pair.stop // 10
