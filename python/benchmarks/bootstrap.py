"""1,000 replicates through `bootstrap_metrics`, beside rapidstats' fastest bootstrap.

That is its Poisson bootstrap of ROC AUC alone; its average precision is slower, and is not timed.
It resamples rows. Accounts are dealt out at random here, so both should find the same spread.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import rapidstats

import cutline
from benchmarks.harness import Result
from benchmarks.in_turns import timed_in_turns
from benchmarks.ranking import scored_events

N_ROWS = 1_000_000
REPLICATES = 1000
PEER_REPLICATES = 200
QUERY = "select ci_lower, estimate, ci_upper from bootstrap_metrics('{}') order by metric desc"


def run(scale: float) -> Iterator[Result]:
    n_rows = int(N_ROWS * scale)
    accounts = {"1,000 accounts": 1000, "100,000 accounts": 100_000, "no account ids": 0}
    yield from _beside_peer(scored_events(n_rows, 0.01), accounts)
    yield from _beside_peer(scored_events(n_rows, 0.5), {"balanced classes": 1000})


def _beside_peer(events: dict[str, np.ndarray], accounts: dict[str, int]) -> Iterator[Result]:
    with cutline.connect() as connection:
        for n_accounts in accounts.values():
            connection.from_arrow(_with_accounts(events, n_accounts)).create(f"of_{n_accounts}")

        def ours(n_accounts: int) -> tuple[float, ...]:
            return connection.execute(QUERY.format(f"of_{n_accounts}")).fetchall()[0]

        (fixed_seconds, _), (sample_seconds, (lower, estimate, upper)), *timings = timed_in_turns(
            partial(_peer, events, 2),
            partial(_peer, events, PEER_REPLICATES + 2),
            *(partial(ours, n_accounts) for n_accounts in accounts.values()),
            rounds=2,
        )
    peer_seconds = fixed_seconds + (sample_seconds - fixed_seconds) * REPLICATES / PEER_REPLICATES
    for shape, (seconds, found) in zip(accounts, timings, strict=True):
        np.testing.assert_allclose(found[1], estimate, atol=1e-9, rtol=0)
        np.testing.assert_allclose(found[2] - found[0], upper - lower, rtol=0.25)
        yield Result(
            f"Bootstrap of AUC and average precision, {len(events['score']):,} rows, {shape}",
            seconds,
            "rapidstats, AUC alone",
            peer_seconds,
            note=f"Peer timed on {PEER_REPLICATES} of {REPLICATES:,} replicates, and scaled",
        )


def _with_accounts(events: dict[str, np.ndarray], n_accounts: int) -> pa.Table:
    table = pa.table(events)
    if not n_accounts:
        return table
    numbers = np.random.default_rng(1).integers(n_accounts, size=len(table))
    return table.append_column("account_id", pa.array(np.char.add("a", numbers.astype(str))))


def _peer(events: dict[str, np.ndarray], replicates: int) -> tuple[float, ...]:
    # From few replicates, a standard error gives a steadier width than percentiles do.
    peer = rapidstats.Bootstrap(replicates, method="standard", sampling_method="poisson", seed=0)
    return tuple(peer.roc_auc(events["label"], events["score"]))
