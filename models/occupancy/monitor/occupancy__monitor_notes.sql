{% set expected = ref('frozen_occupancy__expected') %}

with given as (
    select
        forecast,
        {{ cutline.is_study_day('day', expected) }} as is_of_study
    from {{ ref('int_occupancy__monitor_readings') }}
),

counts as (
    select
        count(*) as n_readings,
        count(*) - count(forecast) as n_without
    from given
    where not is_of_study
),

own as (
    select {{ cutline.left_out_note(
        'readings', 'n_without', 'n_readings', 'the policy has no forecast for their route, stop or time'
    ) }}
    from counts
    where n_without > 0
    union all
    {{ cutline.own_data_note('given', 'readings') }}
)

select * from ({{ cutline.monitor_notes(
    ref('int_occupancy__monitor_tests'), ref('int_occupancy__monitor_rules'),
    expected, 'own', 'route'
) }}) as notes
