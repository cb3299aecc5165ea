{{ config(materialized='cutline_cache', meta={
    'key': 'clip_key',
    'keys_from': 'int_verification__clips_keyed',
    'columns': [
        ['clip_key', 'string'], ['content_key', 'string'],
        ['reference_fingerprints', 'int64[]'], ['scores', 'double[]'],
    ],
}) }}

{% set audio = ref('int_verification__audio_features') %}
{% set clips = ref('stg_verification__clips') %}
{% set share = cutline.spread(cutline.hex_to_bigint('substr(content_key, 1, 1)')) %}

-- Copies of a new clip have one key, and one of them is scored.
with unscored as (
    select * from {{ ref('int_verification__clips_keyed') }}
    where clip_key not in (select done.clip_key from {{ cutline.own_table() }} as done)
    qualify row_number() over (partition by clip_key order by clip_id) = 1
),

-- Each pass scores one wave: as many clips as fit in memory.
-- A wave takes clips that are stored together, so that it need not read the others' features.
wave as (
    select
        unscored.*,
        {{ share }} as share_number
    from unscored
    inner join {{ clips }} as clips on unscored.clip_id = clips.clip_id
    qualify
        sum(n_values)
            over (
                partition by {{ share }} order by clips.source_file, clips.source_row, clips.clip_id
            )
        - n_values < greatest(n_reference_values, {{ cutline.values_in_memory() }})
),

-- Clips of like length share a block, and so the kernel's lanes. Each block carries a copy of the
-- references, so it is never smaller than they are.
pending as (
    select
        *,
        floor(
            (sum(n_values) over (partition by share_number order by n_frames, clip_id) - n_values)
            / greatest(n_reference_values, 4e6)
        ) as block_number
    from wave
),

known as (
    select
        content_key,
        reference_fingerprints as known_references,
        scores as known_scores
    from {{ cutline.own_table() }}
    where content_key in (select pending.content_key from pending)
    -- A build that stopped before the cache was pruned leaves two rows for a clip. Either will do.
    qualify row_number() over (partition by content_key order by clip_key) = 1
),

refs as (
    select
        contents.clip_id,
        contents.window_key,
        contents.n_frames,
        contents.fingerprint,
        refs.reference_index,
        refs.account_id,
        refs.split = 'dev' as is_dev
    from {{ ref('int_verification__references') }} as refs
    inner join {{ ref('int_verification__clip_contents') }} as contents
        on refs.reference_id = contents.clip_id
),

panel as (
    select
        {{ cutline.pack(
            ['reference_index', 'account_id', 'n_frames', 'frames', 'is_dev', 'fingerprint']
        ) }} as refs
    from ({{ cutline.with_frames('refs', audio, clips) }}) as framed
),

blocks as (
    select
        {{ cutline.share_out() }}
        block_number,
        {{ cutline.pack([
            'clip_key', 'content_key', 'account_id', 'n_frames', 'frames', 'is_cohort',
            'known_references', 'known_scores'
        ]) }} as clips
    from ({{ cutline.with_frames('pending', audio, clips) }}) as framed
    left join known using (content_key)
    group by share_number, block_number
),

scored as (
    select
        {{ cutline.unpack(
            'cutline_score_clips(clips, refs, ' ~ cutline.setting('dtw_distance') ~ ')'
        ) }} as clip
    from blocks
    cross join panel
)

select clip.*
from scored
