select
    standings.model,
    standings.place,
    standings.status,
    standings.reason,
    standings.split,
    loads.n_days,
    loads.is_dated,
    measured.recall,
    measured.recall_lower,
    measured.recall_upper,
    measured.block_precision,
    measured.reviews_per_day,
    measured.cost_per_day
from {{ ref('int_classifier__standings') }} as standings
left join {{ ref('int_classifier__run_loads') }} as loads
    on standings.model = loads.model and standings.split = loads.split
left join {{ ref('classifier__policy_segments') }} as measured
    on
        standings.model = measured.model
        and standings.split = measured.split
        and measured.segment = '(all)'
