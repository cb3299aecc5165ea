with polled as (
    select route_id from {{ ref('int_occupancy__routes_numbered') }}
),

listed as (
    select distinct route_id from {{ cutline.input('stops') }}
),

compared as (
    select
        min(polled.route_id) as polled_id,
        min(listed.route_id) as listed_id,
        count(*) filter (where polled.route_id = listed.route_id) as n_shared
    from polled
    full outer join listed on polled.route_id = listed.route_id
)

select
    concat(
        'stops: none of its routes was polled, so the list would be ignored. It has route_id "',
        listed_id, '", and the polls have "', polled_id, '". Spell the ids alike in both.'
    ) as message
from compared
where n_shared = 0 and polled_id is not null and listed_id is not null
