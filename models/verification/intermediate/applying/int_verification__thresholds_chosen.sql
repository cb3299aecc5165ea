{{ config(materialized='ephemeral') }}

select fitted.*
from {{ ref('int_verification__thresholds_fitted') }} as fitted
inner join {{ ref('verification__operating_points') }} as points
    on
        fitted.scale = points.scale
        and fitted.scope = points.scope
        and fitted.target_far = points.target_far
where points.is_chosen
