select model
from {{ ref('classifier__policies') }}
where split <> 'test'
group by model
having
    count(*) filter (where is_chosen) <> case when bool_or(is_feasible) then 1 else 0 end
    or bool_or(is_chosen and not is_feasible)
    or min(cost) filter (where is_chosen) > min(cost) filter (where is_feasible) * (1 + 1e-8) + 1e-8
