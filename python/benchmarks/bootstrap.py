"""1,000 replicates through `bootstrap_metrics`, beside rapidstats' fastest bootstrap.

That is its Poisson bootstrap of ROC AUC alone; its average precision is slower, and is not timed.
It resamples rows. Accounts are dealt out at random here, so both should find the same spread.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import rapidstats

import cutline
from benchmarks.harness import Result, timed
from benchmarks.ranking import scored_events

N_ROWS = 1_000_000
REPLICATES = 1000
PEER_REPLICATES = 200
QUERY = "select ci_lower, estimate, ci_upper from bootstrap_metrics('events') order by metric desc"


def run(scale: float) -> Iterator[Result]:
    n_rows = int(N_ROWS * scale)
    accounts = {"1,000 accounts": 1000, "100,000 accounts": 100_000, "no account ids": 0}
    yield from _beside_peer(scored_events(n_rows, 0.01), accounts, floor=50)
    yield from _beside_peer(scored_events(n_rows, 0.5), {"balanced classes": 1000}, floor=None)


def _beside_peer(
    events: dict[str, np.ndarray], accounts: dict[str, int], floor: float | None
) -> Iterator[Result]:
    fixed_seconds, _ = _timed_peer(events, 2)
    sample_seconds, (lower, estimate, upper) = _timed_peer(events, PEER_REPLICATES + 2)
    peer_seconds = fixed_seconds + (sample_seconds - fixed_seconds) * REPLICATES / PEER_REPLICATES
    for shape, n_accounts in accounts.items():
        seconds, found = _timed_cutline(events, n_accounts)
        np.testing.assert_allclose(found[1], estimate, atol=1e-9, rtol=0)
        np.testing.assert_allclose(found[2] - found[0], upper - lower, rtol=0.25)
        yield Result(
            f"Bootstrap of AUC and average precision, {len(events['score']):,} rows, {shape}",
            seconds,
            "rapidstats, AUC alone",
            peer_seconds,
            floor,
            note=f"Peer timed on {PEER_REPLICATES} of {REPLICATES:,} replicates, and scaled",
        )


def _timed_cutline(events: dict[str, np.ndarray], n_accounts: int) -> tuple[float, list[float]]:
    table = pa.table(events)
    if n_accounts:
        numbers = np.random.default_rng(1).integers(n_accounts, size=len(table))
        table = table.append_column("account_id", pa.array(np.char.add("a", numbers.astype(str))))
    with cutline.connect() as connection:
        connection.from_arrow(table).create("events")
        seconds, rows = timed(lambda: connection.execute(QUERY).fetchall(), repeats=3)
    return seconds, list(rows[0])


def _timed_peer(events: dict[str, np.ndarray], replicates: int) -> tuple[float, tuple[float, ...]]:
    # From few replicates, a standard error gives a steadier width than percentiles do.
    peer = rapidstats.Bootstrap(replicates, method="standard", sampling_method="poisson", seed=0)
    return timed(lambda: peer.roc_auc(events["label"], events["score"]))
