-- No join on the way through staging may lose a row or double one.
with counts as (
    select
        (select count(*) from {{ cutline.input('vehicle_positions') }})
        + (select count(*) from {{ cutline.input('stop_visits') }}) as n_read,
        (select count(*) from {{ ref('stg_occupancy__sightings_placed') }}) as n_placed
)

select * from counts
where n_read != n_placed
