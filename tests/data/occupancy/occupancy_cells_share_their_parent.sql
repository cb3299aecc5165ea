-- Undoing a cell's shrinkage gives its band's rate, which all the band's cells must agree on.
{% set strength = cutline.setting('shrinkage') %}

with parents as (
    select
        route_id,
        time_band,
        1 + point_count + interval_weight + {{ strength }} as size,
        p_full_point_only * (point_count + {{ strength }}) - point_full as by_points,
        p_full * (point_count + interval_weight + {{ strength }})
        - point_full
        - interval_full_weight
            as by_all
    from {{ ref('occupancy__cells') }}
)

select
    route_id,
    time_band
from parents
group by route_id, time_band
having greatest(max(by_points) - min(by_points), max(by_all) - min(by_all)) > 1e-9 * max(size)
