{{ config(materialized='view') }}

with sightings as (
    select * from {{ ref('stg_occupancy__positions') }}
    union all
    select * from {{ ref('stg_occupancy__visits') }}
),

scheduled_stops as (
    select distinct stop_id from {{ cutline.input('gtfs_stops') }}
)

select
    sightings.*,
    scheduled_stops.stop_id as scheduled_stop_id,
    concat_ws(' ', sightings.route_id, sightings.pattern_suffix) as given_pattern
from sightings
left join scheduled_stops on sightings.stop_id = scheduled_stops.stop_id
