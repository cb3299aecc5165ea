"""The whole verification study from features, beside dtaidistance and a vectorised NumPy script.

The peer's DTW is timed on a sample of queries, and its script on one of the 51 fits. The script is
handed the pair scores, folds and random orders for free, skips accounts that cannot affect a
result, and is credited with perfect use of every core. Its held-out rates must equal the build's.
"""

import hashlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pyarrow.parquet as pq

from benchmarks.dtw import dtaidistance_costs
from benchmarks.harness import Result, timed, timed_run
from cutline.kernels.audio.contents import frame_arrays
from cutline.kernels.parallel import thread_count
from cutline.simulate.verification import STUDY_SIZES, simulate

TARGETS = np.array([0.01, 0.02, 0.03, 0.05, 0.07, 0.1])
FITS, SEEDS, SET_SIZE, COHORT_SIZE = 51, 10, 20, 2000
SAMPLE = 48
INTERMEDIATE = "main_intermediate.int_verification__"


def run(scale: float) -> Iterator[Result]:
    sizes = STUDY_SIZES | {"non_speech": max(round(STUDY_SIZES["non_speech"] * scale), 1000)}
    with tempfile.TemporaryDirectory() as folder:
        inputs, out = Path(folder) / "inputs", Path(folder) / "out"
        simulate(inputs, form="features", **sizes)
        scales = ["raw", "tnorm"]
        first = timed_run(inputs, out, scales=scales)
        dtw_seconds = _peer_dtw_seconds(inputs, sizes["references"])
        script_seconds = _peer_script_seconds(out, scales)
        yield Result(
            "The whole study from features, raw and tnorm",
            first.seconds,
            "dtaidistance and NumPy",
            dtw_seconds + script_seconds,
            peak_gb=first.peak_gb,
            note=f"{sizes['non_speech']:,} non_speech clips; peer's DTW ({dtw_seconds:.0f} s) "
            f"scaled from {SAMPLE} queries, its script from 1 of {FITS} fits",
        )
        scales.append("top3_znorm")
        again = timed_run(inputs, out, scales=scales)
        yield Result(
            "The study again with top3_znorm too, pair scores kept",
            again.seconds,
            "The NumPy script alone",
            _peer_script_seconds(out, scales),
            peak_gb=again.peak_gb,
        )
        whole = timed_run(inputs, out)
        work = "The study again with all four scales, pair scores kept"
        yield Result(work, whole.seconds, peak_gb=whole.peak_gb)

        accounts = max(round(100_000 * scale), 100)
        simulate(
            Path(folder) / "trials",
            form="trials",
            parquet=True,
            dev_accounts=accounts,
            references=0,
            mimics=5 * accounts,
            non_speech=30 * accounts,
        )
        used = timed_run(Path(folder) / "trials", Path(folder) / "trials-out")
        note = f"{35 * accounts:,} trials, {accounts:,} accounts, 4 words"
        yield Result("The study from trials", used.seconds, peak_gb=used.peak_gb, note=note)


def _peer_dtw_seconds(inputs: Path, n_references: int) -> float:
    clips = list(frame_arrays(pq.read_table(inputs / "clips.parquet")["features"].combine_chunks()))
    references, queries = clips[:n_references], clips[n_references:]
    seconds, _ = timed(lambda: dtaidistance_costs(queries[:SAMPLE], references, "cosine"))
    return seconds * sum(map(len, queries)) / sum(map(len, queries[:SAMPLE]))


@dataclass
class _Data:
    """What the script starts from. Accounts and words are numbers."""

    pairs: np.ndarray
    account: np.ndarray
    is_noise: np.ndarray
    mimicked: np.ndarray
    cohort_order: np.ndarray
    owner: np.ndarray
    candidates: dict[tuple[int, int, int], np.ndarray]
    is_calibration: np.ndarray
    is_held_out: np.ndarray
    is_counted: np.ndarray
    is_main: np.ndarray


def _load(warehouse: duckdb.DuckDBPyConnection) -> _Data:
    def columns(sql: str) -> list[np.ndarray]:
        table = warehouse.sql(sql.replace("@", INTERMEDIATE)).to_arrow_table()
        return [column.to_numpy() for column in table.columns]

    ids, account, kind, word, scores = columns(
        """select clip_id, account_index, kind, coalesce(word_index, -1), scores
        from @clips join @accounts using (account_id) join @clip_scores using (clip_id)
        left join @words using (word) order by account_index"""
    )
    fold, is_counted = columns(
        """select coalesce(fold, 0), is_counted from @accounts
        left join (from verification__folds where repeat = 1) using (account_id)
        order by account_index"""
    )
    *keys, orders = columns(
        """select account_index, word_index, set_seed, list(reference_index order by place)
        from @set_orders group by all"""
    )
    [owner] = columns(
        """select account_index from @references join @accounts using (account_id)
        order by reference_index"""
    )
    order = np.argsort([hashlib.md5(f"0|cohort|{name}".encode()).hexdigest() for name in ids])
    return _Data(
        pairs=np.stack(scores).T.copy(),
        account=account,
        is_noise=kind == "non_speech",
        mimicked=np.where(kind == "mimic", word, -1),
        cohort_order=order[(kind == "non_speech")[order]],
        owner=owner,
        candidates=dict(zip(zip(*keys, strict=True), orders, strict=True)),
        is_calibration=fold > 1,
        is_held_out=fold == 1,
        is_counted=is_counted,
        is_main=columns("select is_main_word from @words order by word_index")[0],
    )


def _peer_script_seconds(out: Path, scales: list[str]) -> float:
    with duckdb.connect(str(out / "cutline.duckdb"), read_only=True) as warehouse:
        warehouse.execute("set enable_progress_bar = false")
        data = _load(warehouse)
        seconds, found = timed(lambda: _one_fit(data, scales))
        built = warehouse.execute(
            f"""select scale, scope, account_index, list(far order by target_far),
                list(recall order by target_far)
            from verification__account_outcomes join verification__folds using (repeat, account_id)
            join {INTERMEDIATE}accounts using (account_id)
            where repeat = 1 and fold = 1 group by all"""
        ).fetchall()
    for scale, scope, account, *rates in built:
        np.testing.assert_allclose(found[scale, scope, account], np.array(rates, float), atol=1e-9)
    return seconds * FITS / thread_count()


def _one_fit(data: _Data, scales: list[str]) -> dict[tuple[str, str, int], np.ndarray]:
    """Each held-out account's FAR and recall at every target."""
    cohort = data.cohort_order[data.is_calibration[data.account[data.cohort_order]]]
    cohort_pairs, cohort_account = data.pairs[:, cohort], data.account[cohort]

    def trials(account: int) -> np.ndarray:
        queries = data.pairs[:, data.account == account]
        scores = np.empty((len(scales), len(data.is_main), SEEDS, queries.shape[1]))
        if len(scales) > 2:
            drawn = cohort_account[:COHORT_SIZE]
            is_kept = (drawn != account) & (drawn != data.owner[:, None])
            means = cohort_pairs[:, :COHORT_SIZE].mean(axis=1, where=is_kept)
            deviations = cohort_pairs[:, :COHORT_SIZE].std(axis=1, where=is_kept)
        for word, seed in np.ndindex(scores.shape[1:3]):
            offered = data.candidates[account, word, seed + 1]
            owners = data.owner[offered]
            # Sorted, equal sets sum alike, and their scores tie as they should.
            members = np.sort(offered[(owners == account) | data.is_calibration[owners]][:SET_SIZE])
            is_open = np.ones(len(data.is_counted), bool)
            is_open[[account, *data.owner[members]]] = False
            kept = np.flatnonzero(is_open[cohort_account])[:COHORT_SIZE]
            others, own = cohort_pairs[members, : kept[-1] + 1].take(kept, axis=1), queries[members]
            raw = scores[0, word, seed] = own.mean(axis=0)
            scores[1, word, seed] = np.sort(others.mean(axis=0)).searchsorted(raw) / len(kept)
            if len(scales) > 2:
                z = (own - means[members, None]) / deviations[members, None]
                scores[2, word, seed] = np.sort(z, axis=0)[-3:].mean(axis=0)
        return scores

    negatives = [
        trials(account)[..., data.is_noise[data.account == account]]
        for account in np.flatnonzero(data.is_calibration & data.is_counted)
    ]
    thresholds = {}
    for layer, scale in enumerate(scales):
        common = np.tile(_thresholds([n[layer] for n in negatives]), (len(data.is_main), 1))
        per_word = common.copy()
        for word in np.flatnonzero(data.is_main):
            per_word[word] = _thresholds([n[layer, word] for n in negatives])
        thresholds |= {(scale, "common"): common, (scale, "per_word"): per_word}

    rates = {}
    for account in np.flatnonzero(data.is_held_out):
        scores, is_own = trials(account), data.account == account
        is_positive = data.mimicked[is_own] == np.arange(len(data.is_main))[:, None]
        masks = np.broadcast_arrays(data.is_noise[is_own], is_positive)
        for (scale, scope), limits in thresholds.items():
            accepts = (scores[scales.index(scale)] >= limits.T[..., None, None]).mean(axis=2)
            rates[scale, scope, account] = np.array(
                [accepts[:, m].mean(axis=1) if m.any() else TARGETS * np.nan for m in masks]
            )
    return rates


def _thresholds(accounts: list[np.ndarray]) -> np.ndarray:
    scores = np.concatenate([account.ravel() for account in accounts])
    sizes = np.array([account.size for account in accounts])
    weights = np.repeat(1 / (sizes * len(sizes)), sizes)
    order = np.argsort(scores)
    scores, far = scores[order], np.cumsum(weights[order][::-1])[::-1]
    too_low = scores[np.searchsorted(-far, -TARGETS - 1e-9) - 1]
    return np.append(scores, np.nextafter(scores[-1], np.inf))[
        scores.searchsorted(too_low, "right")
    ]
