with blocks as (
    select
        route_number,
        route_id,
        {{ cutline.stop_block('stop_number') }} as stop_block,
        min(stop_seq) as first_stop_seq,
        max(stop_seq) as last_stop_seq
    from {{ ref('int_occupancy__stops_numbered') }}
    group by all
)

select
    blocks.route_id,
    case when fitted.is_pm then 'pm' else 'am' end as half_day,
    fitted.stop_block,
    blocks.first_stop_seq,
    blocks.last_stop_seq,
    fitted.a as p_available_to_full,
    fitted.b as p_full_to_available,
    fitted.n_pairs
from {{ ref('int_occupancy__transitions_fitted') }} as fitted
inner join {{ ref('int_occupancy__dates_numbered') }} as dates
    on fitted.service_date = dates.service_date
inner join blocks
    on fitted.route_number = blocks.route_number and fitted.stop_block = blocks.stop_block
where dates.is_tomorrow
