"""Polls to walk-forward cell forecasts as a vectorised pandas script, at the default settings."""

from pathlib import Path

import numpy as np
import pandas as pd

BANDS = np.array(["other", "morning", "evening"])
CELL = ["route_id", "band", "stop_seq"]
CELL_MODELS = ["base_rate", "point_only", "interval_weighted"]
TOTALS = ["points", "point_fulls", "weight", "fulls"]


def read(directory: Path) -> tuple[pd.DataFrame, pd.DataFrame]:
    polls = pd.read_parquet(directory / "polls.parquet", read_dictionary=["route_id", "vehicle_id"])
    return polls, pd.read_parquet(directory / "stops.parquet")


def cell_forecasts(polls: pd.DataFrame, stops: pd.DataFrame) -> pd.DataFrame:
    routes = polls.route_id.cat.categories
    shape = (len(routes), max(stops.stop_seq.max(), polls.stop_seq.max()) + 1)
    is_listed, is_boarding = np.zeros(shape, bool), np.zeros(shape, bool)
    is_listed[routes.get_indexer(stops.route_id), stops.stop_seq] = True
    is_boarding[routes.get_indexer(stops.route_id), stops.stop_seq] = stops.is_boarding

    pairs = _evidence_pairs(_kept(polls), is_listed.cumsum(axis=1), is_boarding.cumsum(axis=1))
    cells = _walk_forward(_daily_totals(pairs, is_boarding))
    return cells.assign(route_id=routes[cells.route_id], time_band=BANDS[cells.band])


def _kept(polls: pd.DataFrame) -> pd.DataFrame:
    instant = ["route_id", "vehicle_id", "observed_at"]
    polls = polls[polls.state.between(0, 2)]
    polls = polls.assign(seats=polls.seats.clip(lower=-1)).sort_values(instant)
    # After the sort, only neighbours can share an instant.
    repeats = polls[instant].eq(polls[instant].shift()).all(axis=1)
    shared = polls[repeats | repeats.shift(-1, fill_value=False)]
    unambiguous = shared.drop_duplicates().drop_duplicates(instant, keep=False)
    return polls.drop(shared.index.difference(unambiguous.index)) if len(shared) else polls


def _evidence_pairs(polls: pd.DataFrame, listed: np.ndarray, boarding: np.ndarray) -> pd.DataFrame:
    polls = polls.assign(
        stop_seq=polls.stop_seq - (polls.state == 1), date=polls.observed_at.dt.normalize()
    )
    run = ["route_id", "vehicle_id", "date"]
    step, gap = polls.stop_seq.diff(), polls.observed_at.diff().dt.total_seconds()
    is_move = (
        polls[run].eq(polls[run].shift()).all(axis=1)
        & step.between(1, 6)
        & gap.between(10 * (step - 1), 1800)
        & (polls.seats >= 0)
    )
    moves, step, gap = polls[is_move], step[is_move].astype(int), gap[is_move]
    route, stop, hour = moves.route_id.cat.codes, moves.stop_seq, moves.observed_at.dt.hour
    pairs = pd.DataFrame(
        {
            "route_id": route,
            "band": hour.between(7, 8) + 2 * hour.between(17, 19),
            "stop_seq": stop,
            "date": moves.date,
            "step": step,
            "k": boarding[route, stop] - boarding[route, stop - step],
            "is_point": (step == 1) & (gap <= 90),
            "is_full": moves.seats == 0,
        }
    )
    return pairs[(listed[route, stop] - listed[route, stop - step] == step) & (pairs.k > 0)]


def _daily_totals(pairs: pd.DataFrame, is_boarding: np.ndarray) -> pd.DataFrame:
    kinds = [*CELL, "date", "step", "k", "is_point"]
    alike = pairs.groupby(kinds, sort=False).is_full.agg(["size", "sum"]).reset_index()
    passed = alike.loc[alike.index.repeat(alike.step)]
    passed = passed.assign(stop_seq=passed.stop_seq - passed.groupby(level=0).cumcount().to_numpy())
    passed = passed[is_boarding[passed.route_id, passed.stop_seq]]
    evidence = passed.assign(
        points=passed["size"] * passed.is_point,
        point_fulls=passed["sum"] * passed.is_point,
        weight=passed["size"] / passed.k,
        fulls=passed["sum"] / passed.k,
    )
    return evidence.groupby([*CELL, "date"])[TOTALS].sum().reset_index()


def _walk_forward(daily: pd.DataFrame) -> pd.DataFrame:
    def earlier(keys: list[str]) -> pd.DataFrame:
        totals = daily.groupby([*keys, "date"])[TOTALS].sum()
        running = totals.groupby(keys).cumsum() if keys else totals.cumsum()
        return daily[[*keys, "date"]].join(running - totals, on=[*keys, "date"])

    overall = earlier([])
    base_rate = point_only = weighted = (overall.point_fulls + 0.5) / (overall.points + 1)
    for depth in (1, 2, 3):
        level = earlier(CELL[:depth])
        point_only = (level.point_fulls + 6 * point_only) / (level.points + 6)
        weighted = (level.fulls + 6 * weighted) / (level.weight + 6)
    return daily.assign(base_rate=base_rate, point_only=point_only, interval_weighted=weighted)
