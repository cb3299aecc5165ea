"""Take from a warehouse what each area recommends."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa

from cutline.engine import Engine
from cutline.errors import InputError
from cutline.inputs.contracts import INPUTS
from cutline.policy.expression import rule_sql
from cutline.policy.frozen import Frozen, Row
from cutline.settings import Settings
from cutline.settings.loading import settings_of_other_areas
from cutline.version import __version__

# Beside each area's verdict. Those of the classifier are cut down to the recommended model.
TABLES = {
    "classifier": ("thresholds", "probability_map", "limit_checks", "actions"),
    "verification": ("deployed_thresholds", "limit_checks"),
    "occupancy": ("timetable", "live_history", "live_weights"),
}
_SETTINGS_OF_THE_RUN = {"title", "threads", "memory_limit", "gtfs"}
_FORECASTS = ("timetable", "live")


class Freezer:
    """Gathers an export, one area at a time."""

    def __init__(self, engine: Engine, schema: str) -> None:
        self._engine, self._schema = engine, schema
        self.areas: dict[str, Row] = {}
        self.left_out: dict[str, str] = {}
        self._settings: Row = {}
        self._small: dict[str, pa.Table] = {}
        self.large: dict[str, pa.Table] = {}

    def add(self, area: str, settings: Row, allow_broken: bool) -> None:
        """Add the area, or put in `left_out` why it has nothing to apply."""
        verdict = self._select(f"{area}__verdict")
        [row] = verdict.to_pylist()
        own = (
            f"model = {self._engine.literal(row['model'] or '')}"
            if area == "classifier"
            else "true"
        )
        tables = {f"{area}__{name}": self._select(f"{area}__{name}", own) for name in TABLES[area]}
        if row["status"] == "no_decision" or not _can_be_applied(area, tables):
            self.left_out[area] = f"It recommends nothing. {row['reason']}"
            return
        if area == "occupancy" and row["model"] not in _FORECASTS and row["status"] != "broken":
            row["status"] = "broken"
            row["reason"] = f"The {row['model']} model clearly beats the two that can be exported."
        if row["status"] == "broken" and not allow_broken:
            remedy = "--allow-broken (in Python, allow_broken=True)"
            self.left_out[area] = f"It is broken, and needs {remedy}. {row['reason']}"
            return
        facts = {"status": row["status"], "reason": row["reason"], "inputs": self._inputs(area)}
        if area == "classifier":
            pieces = tables["classifier__probability_map"]
            tables["classifier__probability_map"] = pieces = _merged(pieces)
            thresholds = tables["classifier__thresholds"].to_pylist()
            facts |= {"model": row["model"], "sql": rule_sql(thresholds, pieces.to_pylist())}
        if area == "verification":
            facts |= self._add_clips(row["scale"], settings)
        if area == "occupancy":
            facts["uses_bus"] = row["uses_bus"]
        self.areas[area] = facts
        self._small[f"{area}__verdict"] = verdict
        (self.large if area == "occupancy" else self._small).update(tables)
        self._add_settings(area, settings)

    def frozen(self) -> Frozen:
        facts = {
            "cutline_version": __version__,
            "holds_voices": self.areas.get("verification", {}).get("frames_key") is not None,
            "areas": self.areas,
            "left_out": self.left_out,
            "settings": self._settings,
        }
        return Frozen.of(facts, self._small, self.large)

    def _select(self, table: str, condition: str = "true") -> pa.Table:
        relation = self._engine.qualified(self._schema, table)
        return self._engine.query(f"select * from {relation} where {condition} order by all")

    def _add_clips(self, scale: str, settings: Row) -> Row:
        from cutline.kernels.audio.frames import frames_key
        from cutline.policy.pool import pool_and_cohort, scores_from

        source, key = scores_from(self._engine, self._schema), None
        if source in ("audio", "features"):
            self.large |= pool_and_cohort(self._engine, self._schema, scale, settings)
            key = str(frames_key(Settings(**settings))) if source == "audio" else source
        return {"scores_from": source, "frames_key": key}

    def _add_settings(self, area: str, settings: Row) -> None:
        others = settings_of_other_areas(area)
        for name, value in settings.items():
            is_kept = name not in others and name not in _SETTINGS_OF_THE_RUN
            if is_kept and self._settings.setdefault(name, value) != value:
                raise InputError(
                    f"The areas were built with different values of {name}. "
                    "Build them together, or export each with --area."
                )

    def _inputs(self, area: str) -> dict[str, Row]:
        """The files' names are left out, since they may name people."""
        digests: dict[str, list[str | None]] = {}
        for row in self._select("cutline__inputs").to_pylist():
            if INPUTS[row["input"]].area == area:
                digests.setdefault(row["input"], []).append(row["sha256"])
        return {name: {"sha256": _one_digest(each)} for name, each in digests.items()}


def _one_digest(digests: Sequence[str | None]) -> str | None:
    if len(digests) == 1 or None in digests:
        return digests[0] if all(digests) else None
    return hashlib.sha256(json.dumps(digests).encode()).hexdigest()


def _can_be_applied(area: str, tables: Mapping[str, pa.Table]) -> bool:
    first = tables[f"{area}__{TABLES[area][0]}"]
    cuts = {"review_cut", "block_cut", "threshold"}.intersection(first.column_names)
    return len(first) > 0 and not any(first[name].null_count for name in cuts)


def _merged(pieces: pa.Table) -> pa.Table:
    """Neighbours that are flat at one value become one piece."""

    def level(piece: Row) -> Any:
        is_flat = piece["slope"] is None and piece["lower_value"] == piece["upper_value"]
        return is_flat and (piece["segment"], piece["lower_value"])

    merged: list[Row] = []
    for piece in pieces.sort_by(
        [("segment", "ascending"), ("lower_score", "ascending")]
    ).to_pylist():
        if merged and level(piece) and level(piece) == level(merged[-1]):
            merged[-1]["upper_score"] = piece["upper_score"]
        elif piece["lower_score"] < piece["upper_score"]:
            merged.append(piece)
    return pa.Table.from_pylist(merged, pieces.schema)
