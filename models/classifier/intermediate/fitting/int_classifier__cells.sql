-- The only pass that the search and its backtest make over the events. Rows with a day_key feed
-- the queue; the others, for each cluster, feed the rates.
with placed as (
    select
        events.split_id,
        events.fold,
        events.risk_segment,
        events.day_key,
        events.cluster_id,
        events.is_positive,
        {%- for measure in cutline.policy_measures() %}
            events.{{ measure }},
        {%- endfor %}
        levels.cut,
        case when {{ cutline.setting('ranks_by_amount') }} then events.miss_cost end as miss_cost,
        -- Overflow that is passed or blocked follows the scores within a level too.
        case when {{ cutline.setting('overflow') }} <> 'carry' then events.score end as own_score,
        case when events.cluster_id is null then events.arrivals end as arrivals_of_each,
        case when events.cluster_id is null then events.positives + events.negatives end
            as weight_of_each
    from (
        select * from {{ ref('int_classifier__policy_events') }}
        where split_id in (
            select samples.split_id from {{ ref('int_classifier__samples') }} as samples
        )
    ) as events
    {{ cutline.join_grid(
        ref('int_classifier__levels'), 'levels',
        {'events.split_id': 'split_id'}, 'events.score', 'cut', 'next_cut'
    ) }}
)

select
    split_id,
    fold,
    risk_segment,
    coalesce(own_score, cut) as score,
    miss_cost,
    day_key,
    cluster_id,
    is_positive,
    {%- for measure in cutline.policy_measures() %}
        sum({{ measure }}) as {{ measure }},
    {%- endfor %}
    count(*) as n_events
from placed
group by
    split_id, fold, risk_segment, cut, miss_cost,
    grouping sets (  -- noqa: PRS,LT02
        (day_key, own_score),
        (cluster_id, is_positive, arrivals_of_each, weight_of_each)
    )
