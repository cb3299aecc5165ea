{{ config(materialized='ephemeral') }}

select
    routes.route_number,
    stops.*
from {{ ref('stg_occupancy__stops') }} as stops
inner join {{ ref('int_occupancy__routes_numbered') }} as routes on stops.route_id = routes.route_id
