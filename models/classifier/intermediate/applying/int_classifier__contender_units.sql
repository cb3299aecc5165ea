{% set actions = cutline.reference_actions('production_action', 'baseline_action') %}

-- What each account, or each event without one, costs under the policy and under its rivals.
with cells as (
    select
        *,
        coalesce(cluster_id, event_id) as id,
        case when coalesce(cluster_id, event_id) is null then cell_id end as cell
    from {{ ref('int_classifier__events_handled') }}
    where judged + positives + negatives > 0
),

shares as (
    select
        *,
        '(policy)' as contender,
        passed_share as passed,
        blocked_share as blocked
    from cells
    {%- for contender, action in actions.items() %}
        union all
        select
            *,
            '{{ contender }}' as contender,
            cast({{ action }} = 'pass' as integer) as passed,
            cast({{ action }} = 'block' as integer) as blocked
        from cells
        where run_id not in (
            select unknown_cells.run_id from cells as unknown_cells
            where {{ action }} is null
        )
    {%- endfor %}
),

counted as (
    select
        *,
        case when id is null then 1 else n_events end as times
    from shares
)

select
    run_id,
    contender,
    coalesce('id ' || id, {{ cutline.text('cell') }}) as unit,
    max(case when id is null then n_events else 1 end) as copies,
    sum(times * {{ cutline.policy_cost(
        'stakes * passed', 'negatives * blocked', 'judged * (1 - passed - blocked)'
    ) }}) as cost,
    sum(times * positives * (1 - passed)) as caught,
    sum(times * positives) as positives
from counted
group by run_id, contender, id, cell
