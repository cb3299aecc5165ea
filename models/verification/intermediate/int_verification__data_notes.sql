{{ config(materialized='ephemeral') }}

{% set min_clips = cutline.setting('min_non_speech_clips') %}
{% set folds = cutline.setting('folds') %}

with design as (
    select * from {{ ref('int_verification__design') }}
    where has_input or exists (select 1 from {{ ref('int_verification__clips_judged') }})
),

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
    from (select distinct scale from {{ ref('int_verification__policies') }}) as scales
    left join scored on scales.scale = scored.scale
    cross join possible
    cross join design
    where design.can_fold and not design.has_trials
)

select
    'no_references' as topic,
    'No dev clip is a usable reference, so no word can be evaluated. '
    || 'Add at least 1 clip of kind reference for each word.' as message
from design
where n_words = 0 and not has_trials
union all
select
    'too_few_accounts' as topic,
    'Dev has ' || {{ cutline.counted('n_dev_accounts', 'account') }}
    || ', and {{ folds }} folds need at least {{ folds }}, so none can be held out. '
    || 'Add accounts, or lower folds.' as message
from design
where not can_fold
union all
select
    'too_little_non_speech' as topic,
    'Dev has ' || {{ cutline.counted('n_counted_accounts', 'account') }}
    || ' with at least {{ min_clips }} non_speech clips; the most in one account is '
    || {{ cutline.text('most_non_speech_clips') }} || '. A threshold needs 1 such account, and '
    || 'checking it needs 2. Add non_speech clips, or lower min_non_speech_clips.' as message
from design
where n_counted_accounts < 2
union all
select
    'no_positives' as topic,
    'Dev has no mimic of an evaluated word, so recall is unknown. At least 1 is needed.' as message
from design
where n_dev_positives = 0
union all
select
    'missing_trials' as topic,
    'On the scale ' || scale || ', ' || {{ cutline.percent_text('lost_share') }}
    || ' of held-out comparisons give no trial, because the set is empty or its cohort is '
    || 'empty or constant. The rates leave them out. A cohort needs non_speech clips from '
    || 'accounts that have no reference in the set: add such accounts, or lower set_size.'
        as message
from coverage
where lost_share > 0
