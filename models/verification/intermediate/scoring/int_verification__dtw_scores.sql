{{ config(
    materialized='incremental',
    incremental_strategy='append',
    tags=['cache'],
    post_hook="{{ cutline.keep_only('clip_key', ref('int_verification__clips_keyed')) }}"
) }}

{% set audio = ref('int_verification__audio_features') %}
{% set clips = ref('stg_verification__clips') %}
{% set share = cutline.spread(cutline.hex_to_bigint('substr(content_key, 1, 1)')) %}

with pending as (
    select
        *,
        -- Clips of like length share a block. Each block carries a copy of the references, so it
        -- is never smaller than they are.
        {{ share }} as share_number,
        floor(
            sum(n_values) over (partition by {{ share }} order by n_frames, clip_id)
            / greatest(n_reference_values, 4e6)
        ) as block_number
    from {{ ref('int_verification__clips_keyed') }}
    {% if is_incremental() %}
        where clip_key not in (select scored.clip_key from {{ this }} as scored)
    {% endif %}
),

known as (
    {% if is_incremental() %}
        select
            content_key,
            reference_fingerprints as known_references,
            scores as known_scores
        from {{ this }}
        where content_key in (select pending.content_key from pending)
        -- A build that stopped before its post-hook leaves two rows for a clip. Either will do.
        qualify row_number() over (partition by content_key order by clip_key) = 1
    {% else %}
        select
            '' as content_key,
            {{ cutline.null_list('bigint') }} as known_references,
            {{ cutline.null_list('double') }} as known_scores
    {% endif %}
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
    select {{ cutline.share_out() }}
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
            'cutline_score_clips(clips, refs, ' ~ cutline.setting_sql('dtw_distance') ~ ')'
        ) }} as clip
    from blocks
    cross join panel
)

select clip.*
from scored
