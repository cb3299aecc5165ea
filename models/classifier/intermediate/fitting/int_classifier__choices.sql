-- Supplied policies are measured even if none is feasible: the one that breaks the fewest limits,
-- or the first where there is only a test split, which must not choose.
with candidates as (
    select
        candidates.*,
        splits.model,
        splits.is_test_alone,
        case
            when splits.is_test_alone then candidates.place
            else
                {%- for setting in cutline.policy_limits() %}
                    {{ '+' if not loop.first }} cast(not keeps_{{ setting }} as integer)
                {%- endfor %}
        end as standing
    from {{ ref('int_classifier__candidates_judged') }} as candidates
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on candidates.split_id = splits.split_id
    where
        candidates.capacity_factor = 1
        and (
            candidates.is_feasible
            or (candidates.fold = 0 and {{ cutline.setting('policies') }} is not null)
        )
),

priced as (
    select
        *,
        min(cost) over (partition by sample_id, standing) as least_cost
    from candidates
)

select
    sample_id,
    split_id,
    model,
    fold,
    review_threshold,
    block_threshold,
    case
        when {{ cutline.setting('policies') }} is null then '>='
        else {{ cutline.setting('comparison') }}
    end as comparison,
    review_cut,
    block_cut,
    recall,
    recall_lower,
    usual_recall_lower,
    cost_per_event,
    cost_per_day,
    stakes_per_day,
    is_feasible and not is_test_alone as is_chosen
from priced
qualify
    row_number() over (partition by sample_id order by standing, {{ cutline.cheapest_first() }}) = 1
