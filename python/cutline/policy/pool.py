"""Freeze the clips that verification compares with: the pool of references, and the cohort."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from cutline.engine import Engine
from cutline.kernels.verification.scoring import account_key, seeded_order
from cutline.kernels.verification.study import CONTRAST


def scores_from(engine: Engine, schema: str) -> str:
    """audio, features, pair_scores or trials."""
    staging = engine.identifier(f"{schema}_staging")
    [row] = engine.rows(f"""
        select case
            when exists (select 1 from {staging}.stg_verification__pair_scores) then 'pair_scores'
            when exists (select 1 from {staging}.stg_verification__trials) then 'trials'
            when exists (select 1 from {staging}.stg_verification__clips where path is not null)
                then 'audio'
            else 'features'
        end as source
    """)
    return str(row["source"])


def pool_and_cohort(
    engine: Engine, schema: str, scale: str, settings: Mapping[str, Any]
) -> dict[str, pa.Table]:
    work = engine.identifier(f"{schema}_intermediate") + ".int_verification__"
    framed = f"""
        select
            clips.*,
            accounts.account_index as account_number,
            contents.n_frames,
            coalesce(audio.frames, given.features.frames) as frames
        from {work}clips as clips
        inner join {work}accounts as accounts using (account_id)
        inner join {work}clip_contents as contents using (clip_id)
        inner join {engine.qualified(f"{schema}_staging", "stg_verification__clips")} as given
            using (clip_id)
        left join {work}audio_features as audio on contents.window_key = audio.window_key
    """
    kind = {"raw": "none", CONTRAST: "mimic"}.get(scale, "non_speech")
    candidates = f"""
        select clip_id, word_index, row_number() over (order by cohort_order) as place
        from {work}queries
        where cohort_order >= 0 and kind = '{kind}'
    """
    words = engine.query(f"{candidates} order by place")["word_index"].to_pylist()
    cohort = engine.query(f"""
        select framed.*, scored.scores
        from ({framed}) as framed
        inner join ({candidates}) as candidates using (clip_id)
        inner join {work}clip_scores as scored using (clip_id)
        where candidates.place <= {_n_needed(words, scale, settings["cohort_size"])}
        order by candidates.place
    """)
    pool = engine.query(f"""
        select framed.*
        from ({framed}) as framed
        inner join {work}references as refs on framed.clip_id = refs.reference_id
        order by refs.reference_index
    """)
    scores = cohort["scores"].combine_chunks().flatten().to_numpy().reshape(len(cohort), len(pool))
    keys = [seeded_order(settings["seed"], "reference", id) for id in pool["clip_id"].to_pylist()]
    added = {
        "is_lent": pa.array([split == "dev" for split in pool["split"].to_pylist()]),
        "reference_key": pa.array(keys, pa.int64()),
        "cohort_scores": pa.array(list(np.ascontiguousarray(scores.T)), pa.list_(pa.float64())),
    }
    return {
        "verification__pool": pa.table(_without_ids(pool) | added),
        "verification__cohort": pa.table(_without_ids(cohort)),
    }


def _n_needed(words: list[int], scale: str, cohort_size: int) -> int:
    """How far down its order a cohort can reach. The export holds no clip that it can spare."""
    if scale == "top3_znorm":
        return cohort_size
    if scale == CONTRAST:
        counts, most = Counter[int](), 0
        for place, word in enumerate(words, 1):
            counts[word] += 1
            if place - (most := max(most, counts[word])) >= cohort_size:
                return place
    return len(words)


def _without_ids(clips: pa.Table) -> dict[str, Any]:
    keys = pa.array(map(account_key, clips["account_id"].to_pylist()), pa.string())
    kept = ("account_number", "word", "n_frames", "frames")
    return {"account_key": keys, **{name: clips[name] for name in kept}}
