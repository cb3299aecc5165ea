"""Simulated inputs with awkward names and awkward shapes, for the report to read."""

from datetime import datetime, timedelta

import numpy as np

SCRIPT = "</script><img src=x onerror=alert(1)>"
LINK = '<a href="#x">a</a>&amp;'
TEMPLATE = "%{x} {{7*7}} $a$"
QUOTE = "x'); drop table t; --\\"
KOREAN = "안녕하세요"
TERMINAL = "red\x1b[31m\nline"
NAMES = [SCRIPT, LINK, TEMPLATE, QUOTE, KOREAN, "__proto__"]
# Every id that must stay out of the page starts with this.
SECRET = "secret-"
START = datetime(2026, 3, 2, 7)


def predictions(model, splits, *, size=400, lift=3.0, rate=0.2, scale=1.0, label_passes=True):
    generator = np.random.default_rng(0)
    rows = []
    for period, split in enumerate(splits):
        labels = generator.random(size) < rate
        scores = 1 / (1 + np.exp(2 - lift * labels - generator.normal(size=size)))
        for position, (label, score) in enumerate(zip(labels, scores, strict=True)):
            action = "review" if score > 0.3 else "pass"
            rows.append(
                {
                    "model": model,
                    "split": split,
                    "event_id": f"{SECRET}event-{split}-{position}",
                    "account_id": f"{SECRET}account-{split}-{position % 40}",
                    "content_id": f"{SECRET}content-{position}",
                    "segment": NAMES[position % len(NAMES)],
                    "event_at": START + timedelta(days=5 * period + position % 5),
                    "action": action,
                    "score": scale * float(score),
                    "label": bool(label) if label_passes or action == "review" else None,
                }
            )
    return rows


def trials(n_accounts, words, n_test=0):
    generator = np.random.default_rng(0)
    return [
        {
            "account_id": f"{SECRET}speaker-{account}",
            "split": "test" if account < n_test else "dev",
            "word": word,
            "label": position < 5,
            "score": 3 * (position < 5) + generator.normal(),
        }
        for account in range(n_accounts)
        for word in words
        for position in range(45)
    ]


def polls(route, n_dates, n_buses, n_stops=6):
    return [
        {
            "observed_at": START + timedelta(days=date, minutes=4 * bus + stop),
            "route_id": route,
            "vehicle_id": f"{SECRET}bus-{bus}",
            "stop_seq": stop,
            "seats": 0 if stop > 3 and (bus + date) % 3 else 9,
        }
        for date in range(n_dates)
        for bus in range(n_buses)
        for stop in range(1, n_stops + 1)
    ]


def awkward():
    """All three areas under hostile names, with a model for each way to be degenerate."""
    both = ["validation", "test"]
    return {
        "predictions": [
            *predictions(SCRIPT, [*both, "new"], lift=4),
            *predictions(LINK, both, scale=-40),
            *predictions(TEMPLATE, both, label_passes=False),
            *predictions(QUOTE, both, rate=0),
            *predictions(KOREAN, ["train"]),
            *predictions("__proto__", ["test"]),
            *predictions(TERMINAL, both, rate=1),
            *predictions("only new", ["new"]),
            *predictions("one row", ["validation"], size=1),
        ],
        "trials": trials(30, NAMES[:5], n_test=10),
        "polls": [*polls(SCRIPT, 3, 20), *polls(KOREAN, 3, 5), *polls("rare route", 2, 1)],
        "stops": [
            {"route_id": SCRIPT, "stop_seq": stop, "stop_name": name}
            for stop, name in enumerate([KOREAN, KOREAN, QUOTE, SCRIPT, LINK, TEMPLATE], 1)
        ],
    }


def bare():
    """Too little of everything: one class, too few accounts, one date."""
    return {
        "predictions": {"score": [0.1, 0.2, 0.7], "label": [False] * 3},
        "trials": [{**trial, "word": None} for trial in trials(2, [""])],
        "polls": polls("R1", 1, 1),
    }
