{{ config(materialized='ephemeral') }}

with models as (
    select distinct model from {{ ref('int_classifier__rows_counted') }}
),

unchosen as (
    select
        models.model,
        splits.split,
        splits.is_test_alone,
        max(candidates.all_unknowns) > 0 as has_unknown,
        max(candidates.all_positives) > 0 as has_positive
    from models
    left join {{ ref('int_classifier__policy_splits') }} as splits
        on models.model = splits.model and (splits.is_choice_split or splits.is_test_alone)
    left join {{ ref('int_classifier__candidates_judged') }} as candidates
        on splits.split_id = candidates.split_id and candidates.fold = 0
    where
        models.model not in (
            select evidence.model from {{ ref('int_classifier__evidence') }} as evidence
            where evidence.is_candidate
        )
    group by models.model, splits.split, splits.is_test_alone
),

causes as (
    select
        *,
        case
            when split is null then 'cause_no_rows'
            when is_test_alone then 'cause_test_alone'
            when has_unknown then 'cause_unknown_labels'
            when not coalesce(has_positive, false) then 'cause_no_positive'
            else 'cause_limits'
        end as cause
    from unchosen
),

notes as (
    select
        {{ cutline.note(
            "concat('no_policy.', cause)", 'model', cutline.place_text('split'),
            limit_value=cutline.setting('assurance')
        ) }}
    from causes
    union all
    select {{ cutline.note("'no_policy.cause_one_day'", 'model') }}
    from {{ ref('int_classifier__day_notes') }} as days
    inner join causes on days.subject = causes.model
    where days.topic = 'one_day' and causes.cause = 'cause_limits'
    group by model
    union all
    select {{ cutline.note("'no_policy.cause_many_at_once'", 'model') }}
    from {{ ref('int_classifier__campaign_notes') }} as campaigns
    inner join causes on campaigns.subject = causes.model
    where causes.cause = 'cause_limits' and {{ cutline.setting('min_recall') }} > 0
    union all
    -- A rate is rounded down, so that the value which the note names does admit a policy.
    select
        {{ cutline.note(
            "case when setting = 'block_precision_floor' then 'no_policy.last_resort' else "
            "concat('no_policy.ease_', setting, case when setting = 'review_capacity' and "
            ~ cutline.setting('weekday_capacity') ~ " <> '{}' then '_all_week' else '' end) end",
            'model',
            estimate='floor(nearest_value * 1e4) / 1e4',
            limit_value="case when setting = 'block_precision_floor' "
            "then 1 - floor(nearest_value * 1e4) / 1e4 end",
        ) }}
    from {{ ref('classifier__limits') }}
    where is_binding
    union all
    select
        {{ cutline.note(
            "case when " ~ cutline.setting('review_capacity')
            ~ " is null then 'no_policy.more_positives' else 'no_policy.more_days' end",
            'model', estimate='growth', n_affected='positives_needed', n_total='days_needed',
        ) }}
    from {{ ref('int_classifier__more_data') }}
    where model in (
        select causes.model from causes
        where causes.cause = 'cause_limits'
    )
)

select
    'no_decision' as status,
    *
from notes
