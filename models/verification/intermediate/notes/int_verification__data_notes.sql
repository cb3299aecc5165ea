{{ config(materialized='ephemeral') }}

{% set min_clips = cutline.setting('min_non_speech_clips') %}

with design as (
    select * from {{ ref('int_verification__design') }}
    where has_input or exists (select 1 from {{ ref('int_verification__clips_judged') }})
),

scales as (select distinct scale from {{ ref('int_verification__policies') }}),

scored as (
    select
        scale,
        sum(n_trials) as n_trials
    from {{ ref('int_verification__clip_trials_binned') }}
    where repeat > 0
    group by scale
),

possible as (
    select sum(n_clips) * {{ cutline.setting('repeats') }} as clip_repeats
    from {{ ref('int_verification__clip_groups') }}
    where split = 'dev' and kind not in ('reference', 'new')
),

coverage as (
    select
        scales.scale,
        1 - {{ cutline.ratio(
            'coalesce(scored.n_trials, 0)', 'possible.clip_repeats * design.n_words * design.set_seeds'
        ) }} as lost_share
    from scales
    left join scored on scales.scale = scored.scale
    cross join possible
    cross join design
    where design.can_fold and not design.has_trials
),

unscored as (
    select count(distinct refs.reference_index) as n_references
    from {{ ref('int_verification__clips') }} as clips
    inner join {{ ref('int_verification__clip_scores') }} as scored
        on clips.clip_id = scored.clip_id
    inner join {{ ref('int_verification__references') }} as refs on clips.word <> refs.word
    where
        clips.kind = 'mimic' and clips.split = 'dev'
        and {{ cutline.list_item('scored.scores', 'refs.reference_index') }} is null
)

select {{ cutline.note("'no_references'") }}
from design
where n_words = 0 and not has_trials
union all
select
    {{ cutline.note(
        "'too_few_accounts'", n_affected='n_dev_accounts', n_total=cutline.setting('folds')
    ) }}
from design
where not can_fold
union all
select
    {{ cutline.note(
        "case when most_non_speech_clips > 0 or has_trials then 'too_little_non_speech'"
            ~ " else 'no_non_speech' end",
        n_affected='n_counted_accounts', n_total=min_clips, estimate='most_non_speech_clips'
    ) }}
from design
where n_counted_accounts < 2
union all
select {{ cutline.note("'no_positives'") }}
from design
where n_dev_positives = 0
union all
select {{ cutline.note("'missing_trials'", subject='scale', estimate='lost_share') }}
from coverage
where lost_share > 0
union all
select {{ cutline.note("'references_without_contrast'", n_affected='n_references') }}
from unscored
where n_references > 0 and 'top3_contrast' in (select scales.scale from scales)
