with timed as (
    select * from {{ ref('int_classifier__monitor_rows') }}
    where not lacks_time and not is_of_study
)

select * from ({{ cutline.monitored_events(
    'timed', ref('frozen_classifier__thresholds'), ref('frozen_classifier__probability_map')
) }}) as handled
