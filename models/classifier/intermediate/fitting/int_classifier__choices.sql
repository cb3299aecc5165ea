with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
),

feasible as (
    select
        candidates.*,
        splits.model,
        min(candidates.cost) over (partition by candidates.split_id) as least_cost
    from {{ ref('int_classifier__candidates_judged') }} as candidates
    inner join splits on candidates.split_id = splits.split_id
    where splits.is_choice_split and candidates.is_feasible
),

-- Among equal costs, the policy that interferes least.
chosen as (
    select * from feasible
    where cost <= least_cost * (1 + 1e-9) + 1e-9
    qualify
        row_number() over (partition by model order by review_threshold desc, block_threshold desc)
        = 1
)

select
    splits.split_id,
    splits.model,
    splits.split,
    chosen.candidate_id,
    chosen.review_threshold,
    chosen.block_threshold,
    chosen.comparison,
    chosen.review_cut,
    chosen.block_cut
from chosen
inner join splits on chosen.model = splits.model
