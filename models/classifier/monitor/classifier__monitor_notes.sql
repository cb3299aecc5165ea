{% set expected = ref('frozen_classifier__expected') %}
{% set rows = ref('int_classifier__monitor_rows') %}

with events as (
    select * from {{ ref('int_classifier__monitor_events') }}
),

labels as (
    select
        count(*) as n_events,
        count(positive) as n_labels,
        count(case when is_immature then 1 end) as n_immature,
        max(case when label_weight is not null then day end) as last_labelled_day,
        max(case when not is_immature then day end) as last_mature_day,
        max(case when label_weight is not null then period end) as last_labelled
    from events
),

given as (
    select
        count(*) as n_rows,
        count(case when lacks_time then 1 end) as n_untimed
    from {{ rows }}
    where not is_of_study
),

positives as (
    select score from {{ rows }}
    where is_positive and not is_of_study
),

own as (
    select {{ cutline.note("'no_labels'") }}
    from labels
    where n_events > 0 and n_labels = 0
    union all
    select {{ cutline.note("'unlabelled_action'", subject='stratum') }}
    from events
    cross join labels
    where n_labels > 0 and not is_immature
    group by stratum
    having not bool_or(is_known)
    union all
    select {{ cutline.note("'stale_labels'", detail='last_labelled') }}
    from labels
    where {{ cutline.days_between('last_labelled_day', 'last_mature_day') }} > 14
    union all
    select {{ cutline.note("'young_events'", n_affected='n_immature') }}
    from labels
    where n_immature > 0 and n_labels > 0
    union all
    select {{ cutline.left_out_note('events', 'n_untimed', 'n_rows', 'they have no event_at') }}
    from given
    where n_untimed > 0
    union all
    {{ cutline.own_data_note(rows, 'events') }}
    union all
    {{ cutline.repeated_scores_note('positives', ref('frozen_classifier__marks')) }}
)

select * from ({{ cutline.monitor_notes(
    ref('int_classifier__monitor_tests'), ref('int_classifier__monitor_rules'),
    expected, 'own', 'segment'
) }}) as notes
