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
        stop -= state == 1
        kept.append(SimpleNamespace(at=at, route=route, vehicle=vehicle, stop=stop, seats=seats))
    return kept, outcomes


def pair_up(polls, stops):
    listed = defaultdict(dict)
    for stop in stops:
        listed[stop["route_id"]][stop["stop_seq"]] = stop["is_boarding"]
    journeys = defaultdict(list)
    for poll in polls:
        journeys[poll.route, poll.vehicle].append(poll)
    pairs = []
    for journey in journeys.values():
        for before, after in pairwise(journey):
            pair = SimpleNamespace(**vars(after), before=before, date=after.at.date())
            pair.step, pair.gap = after.stop - before.stop, (after.at - before.at).total_seconds()
            passed, on_list = range(before.stop + 1, after.stop + 1), listed[after.route]
            pair.candidates = [stop for stop in passed if on_list.get(stop, True)]
            hour = after.at.hour
            pair.band = "morning" if 7 <= hour < 9 else "evening" if 17 <= hour < 20 else "other"
            pair.is_full = after.seats == 0
            rules = {
                "new_day": before.at.date() != pair.date,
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
    """Everything but the calibrator and the weights of `live`, from the given pairs."""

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

        self.readings = defaultdict(list)
        for pair in pairs:
            if pair.outcome in ("point", "interval", "not_boarding") and pair.seats is not None:
                reading = pair.at.weekday() > 4, pair.stop, slot(pair.at), pair.seats
                self.readings[pair.route].append(reading)
        self.readings = {route: np.array(rows).T for route, rows in self.readings.items()}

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

    def history(self, route, is_weekend, stop, at_slot):
        weekends, stops, slots, seats = self.readings.get(route, np.zeros((4, 0)))

        def window(stop_reach, slot_reach, counts, parent):
            weight = counts * np.maximum(0, 1 - abs(stops - stop) / (stop_reach + 1))
            weight = weight * np.maximum(0, 1 - abs(slots - at_slot) / (slot_reach + 1))
            totals = np.array([weight @ (seats == 0), weight @ seats])
            return (totals + 3 * parent) / (weight.sum() + 3)

        rate = ((seats == 0).sum() + 0.5) / (len(seats) + 1)
        wide = window(4, 6, 1, np.array([rate, seats.mean() if len(seats) else 0]))
        near, own = (window(*reach, weekends == is_weekend, wide) for reach in [(2, 2), (0, 6)])
        names = ["near_rate", "near_seats", "stop_rate", "stop_seats", "wide_rate"]
        return dict(zip(names, [*near, *own, wide[0]], strict=True))


def live_terms(history, label, bus):
    """The situation and the terms, where `history` takes (route, is_weekend, stop, slot)."""
    here, there = (
        history(label.route, label.at.weekday() > 4, stop, slot(label.at))
        for stop in (label.stop, label.stop - (bus[0] if bus else 0))
    )
    distance, seats = bus or (1, 0)
    situation = "upstream_has_seats" if seats else "upstream_full" if bus else "no_upstream_bus"
    return situation, {
        "intercept": 1,
        **{f"{name}_log_odds": logit(here[f"{name}_rate"]) for name in ("near", "stop", "wide")},
        "log_near_seats": np.log1p(here["near_seats"]),
        "log_upstream_seats": np.log1p(seats),
        "projected_seats": np.arcsinh(seats - there["stop_seats"] + here["stop_seats"]),
        "log_distance": np.log(distance),
    }


def learn(belief, terms, labels):
    mean, precision = belief

    def loss(weights):
        log_odds, pull = terms @ weights, precision @ (weights - mean)
        value = np.logaddexp(0, log_odds).sum() - labels @ log_odds + (weights - mean) @ pull / 2
        return value, terms.T @ (expit(log_odds) - labels) + pull

    mode = minimize(loss, mean, jac=True, options={"gtol": 1e-9}).x
    p = expit(terms @ mode)
    return mode, 0.9 * (precision + terms.T @ np.diag(p * (1 - p)) @ terms) + 0.2 * np.eye(8)


def forecasts(polls, pairs):
    """A dict for each point label after the first date."""
    done = []
    beliefs = defaultdict(lambda: (np.array([0, 0.6, 0.4, 0, 0, 0, 0, 0]), 2 * np.eye(8)))
    for date in sorted({pair.date for pair in pairs})[1:]:
        fit = Fit([pair for pair in pairs if pair.date < date])
        recent = [poll for poll in polls if 0 <= (date - poll.at.date()).days <= 1]
        today, lessons = [], defaultdict(list)
        for label in pairs:
            if label.date != date or label.outcome != "point":
                continue
            bus = upstream(recent, label)
            situation, terms = live_terms(fit.history, label, bus)
            lessons[label.route, situation].append([*terms.values(), label.is_full])
            cell = label.route, label.band, label.stop
            today.append(
                {
                    "label": label,
                    "base_rate": fit.base_rate,
                    "point_only": fit.cell("point_only", *cell),
                    "interval_weighted": fit.cell("interval_weighted", *cell),
                    "markov_raw": fit.markov_raw(label, bus),
                    "live_log_odds": beliefs[label.route, situation][0] @ list(terms.values()),
                }
            )
        for key, lesson in lessons.items():
            lesson = np.array(lesson, float)
            beliefs[key] = learn(beliefs[key], lesson[:, :-1], lesson[:, -1])
        done += today
    return done


def calibrated(dates, scores, labels):
    result = scores.copy()
    for date in set(dates):
        earlier = dates < date
        if earlier.sum() >= 50 and labels[earlier].sum() >= 5:
            fit = IsotonicRegression(out_of_bounds="clip").fit(scores[earlier], labels[earlier])
            result[dates == date] = fit.predict(scores[dates == date])
    return result


def slot(at):
    return (at.hour * 60 + at.minute) // 5


def _half_hour(pair):
    return "half_hour", pair.route, pair.stop, slot(pair.at) // 6


def _group(pair):
    return pair.route, "am" if pair.at.hour < 12 else "pm", pair.stop // 10
