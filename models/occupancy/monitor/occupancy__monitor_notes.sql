{% set expected = ref('frozen_occupancy__expected') %}
{% set readings = ref('int_occupancy__monitor_readings') %}

with counts as (
    select
        count(*) as n_readings,
        count(*) - count(forecast) as n_without
    from {{ readings }}
),

own as (
    select {{ cutline.left_out_note(
        'readings', 'n_without', 'n_readings', 'the policy has no forecast for their route, stop or time'
    ) }}
    from counts
    where n_without > 0
    union all
    {{ cutline.overlap_notes(readings, expected) }}
)

select * from ({{ cutline.monitor_notes(
    ref('int_occupancy__monitor_tests'), ref('int_occupancy__monitor_rules'),
    expected, 'own', 'route'
) }}) as notes
