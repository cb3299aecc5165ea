-- Unless a lower ceiling takes it away again.
select *
from {{ ref('verification__operating_points') }}
qualify
    recall < lag(recall) over (partition by scale, scope, recall_ceiling order by target_far) - 1e-9
