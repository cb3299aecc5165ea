select *
from {{ ref('verification__operating_points') }}
qualify recall < lag(recall) over (partition by scale, scope order by target_far) - 1e-9
