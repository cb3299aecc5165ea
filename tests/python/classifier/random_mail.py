"""Small awkward inputs: heavy ties, bursts, empty days and blank labels."""

from datetime import datetime, timedelta

import numpy as np

START = datetime(2026, 1, 26)
# The tables on policies alone build in half the time of the whole area.
POLICY_TABLES = [
    f"+classifier__{table}"
    for table in ("policies", "policy_segments", "queue", "decisions", "limits", "notes")
]


def random_mail(seed, n_models, *, accounts, weights):
    """Each model is a case of its own. With `weights` there is no action column."""
    rng = np.random.default_rng(seed)
    rows = []
    for model in range(n_models):
        steps, shift = rng.choice([3, 5, 8]), rng.choice([0, -4])
        for split, first_day in (("validation", 0), ("test", 20), ("new", 40)):
            days = first_day + rng.choice(9, rng.integers(1, 7))
            for position in range(rng.integers(20, 70)):
                label = bool(rng.random() < 0.35)
                score = round((rng.normal(0.3 + 0.4 * label, 0.2)) * steps) / steps
                is_blank = split == "new" or (position > 1 and rng.random() < 0.25)
                row = {
                    "model": f"m{model}",
                    "split": split,
                    "event_id": f"{split}{position}",
                    "segment": str(rng.choice(["a", "b"])),
                    "event_at": START + timedelta(int(rng.choice(days)), rng.uniform(0, 86_399)),
                    "score": float(score + shift),
                    "label": None if is_blank else label,
                }
                if accounts:
                    row["account_id"] = f"{split}{rng.integers(12)}"
                if weights:
                    row["weight"] = float(rng.choice([0, 0.3, 1, 1, 2.5]))
                else:
                    row["action"] = ["pass", "review"][position % 2]
                rows.append(row)
    return rows


def rows_of(rows, model, split):
    return [row for row in rows if (row["model"], row["split"]) == (model, split)]
