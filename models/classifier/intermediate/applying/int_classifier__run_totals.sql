with totals as (
    select
        run_id,
        segment,
        cast(
            sum(
                case
                    when judged + positives + negatives > 0 or arrivals = 0 then n_events
                    else 0
                end
            ) as bigint
        )
            as n_events,
        {%- for action in ['passed', 'reviewed', 'blocked'] %}
            {%- for measure in ['arrivals', 'judged', 'positives', 'negatives', 'unknowns'] %}
                sum(n_events * {{ measure }} * {{ action }}_share) as {{ action }}_{{ measure }},
            {%- endfor %}
            sum(case when judged > 0 then amount * {{ action }}_share end) as {{ action }}_amount,
        {%- endfor %}
        sum(n_events * stakes * passed_share) as passed_stakes,
        sum(n_events * judged) as judged,
        sum(n_events * arrivals * cast(is_queued as integer)) as queued
    from {{ ref('int_classifier__segment_outcomes') }}
    group by run_id, segment
),

-- An outcome is NULL where it depends on an action of which no row is labelled.
errors as (
    select
        *,
        reviewed_positives + blocked_positives as caught_positives,
        reviewed_unknowns + blocked_unknowns as caught_unknowns,
        case when passed_unknowns = 0 then passed_positives end as missed,
        case when passed_unknowns = 0 then passed_stakes end as missed_stakes,
        case when blocked_unknowns = 0 then blocked_negatives end as false_blocks
    from totals
)

select
    errors.*,
    loads.model,
    loads.split,
    coalesce(loads.reviews_per_day * {{ cutline.ratio('queued', 'loads.queued_arrivals') }}, 0)
        as reviews_per_day,
    loads.traffic_per_day / nullif(max(judged) over (partition by errors.run_id), 0) as to_a_day,
    {{ cutline.policy_cost('missed_stakes', 'false_blocks', 'reviewed_judged') }} as cost
from errors
inner join {{ ref('int_classifier__run_loads') }} as loads on errors.run_id = loads.run_id
