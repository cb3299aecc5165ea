{% set pool, cohort = ref('frozen_verification__pool'), ref('frozen_verification__cohort') %}
{% set stored = ['place', 'account_key', 'account_number', 'word', 'n_frames', 'frames'] %}

-- Each clip meets the set that its account has in service, for every word. A reference is enrolled.
with clips as (
    select
        clips.*,
        contents.window_key,
        cast(contents.n_frames as bigint) as n_frames,
        4 * contents.n_frames * contents.n_dimensions as n_bytes,
        clips.kind = 'reference' as is_reference
    from {{ ref('int_verification__clips') }} as clips
    inner join {{ ref('int_verification__clip_contents') }} as contents
        on clips.clip_id = contents.clip_id
    inner join {{ ref('int_verification__monitor_clips') }} as later
        on clips.clip_id = later.clip_id
    where not later.is_of_study
),

frozen as (
    select
        (
            select {{ cutline.pack(stored + ['is_lent', 'reference_key', 'cohort_scores']) }}
            from {{ pool }}
        ) as pool,
        (select {{ cutline.pack(stored) }} from {{ cohort }}) as cohort,
        max(scale) as scale
    from {{ ref('frozen_verification__deployed_thresholds') }}
),

-- Every block carries a copy of the policy's clips, so blocks are large.
accounts as (
    select
        account_id,
        floor(sum(sum(n_bytes)) over (order by account_id) / 1.28e8) as block_number
    from clips
    group by account_id
),

blocks as (
    select
        {{ cutline.share_out() }}
        block_number,
        {{ cutline.pack(['clip_id', 'account_id', 'is_reference', 'word', 'n_frames', 'frames']) }}
            as clips
    from ({{ cutline.with_frames(
        'clips', ref('int_verification__audio_features'), ref('stg_verification__clips')
    ) }}) as framed
    inner join accounts using (account_id)
    group by block_number
),

scored as (
    select
        {{ cutline.unpack(
            'cutline_verify_clips(blocks.clips, pool, cohort, scale, ' ~ [
                cutline.setting('dtw_distance'), cutline.setting('seed'), cutline.setting('set_size'),
                cutline.setting('max_pooled_per_account'), cutline.setting('cohort_size')
            ] | join(', ') ~ ')'
        ) }} as trial
    from blocks
    cross join frozen
),

trials as (select trial.* from scored)

select
    clips.account_id,
    clips.clip_id,
    trials.word,
    trials.score,
    {{ cutline.trial_kind('clips.kind', 'clips.word', 'trials.word') }} as trial_kind
from trials
inner join clips on trials.clip_id = clips.clip_id
