{#
    Events as the frozen policy handles them. `events` has the columns of stg_classifier__predictions,
    and period, day, is_immature, is_judged (its label may count), scale (the day's traffic over the
    part of it that is here), high_score and weekend_traffic.
#}
{% macro monitored_events(events, thresholds, probability_map) -%}
{%- set overflow = cutline.setting('overflow') -%}
{%- set stratum = 'period, split, stratum, is_immature' -%}
with applied as ({{ cutline.apply_policy(events, thresholds, probability_map) }}),

acted as (
    select
        *,
        coalesce(given_weight, 1) as own_weight,
        -- Labels depend on what was done, which is what the policy says unless the input tells.
        case when action = '(all)' then policy_action else action end as stratum,
        {{ cutline.day_key('day') }} as day_key,
        {{ cutline.setting('costs.miss') }} + {{ cutline.setting('costs.miss_per_amount') }} * coalesce(amount, 0) as miss_cost
    from applied
    where coalesce(given_weight, 1) > 0
),

counted as (
    select
        {{ stratum }},
        count(given_weight) > 0 as has_weight,
        count(given_weight) < count(*) as lacks_weight,
        {{ cutline.ratio('count(*)', 'count(is_positive)') }} as rows_per_label,
        count(case when policy_action = 'block' then 1 end) > 0 as has_block,
        -- Passed events whose only labels are positive were reported, and not sampled.
        count(is_positive) = count(*)
        or count(case when not is_positive or (is_positive and stratum <> 'pass') then 1 end) > 0 as is_known
    from acted
    group by {{ stratum }}
),

strata as (
    select
        *,
        bool_and(is_known) over together as is_all_known,
        bool_and(is_known or not has_block) over together as are_blocks_known
    from counted
    window together as (partition by period, split, is_immature)
),

weighed as (
    select
        *,
        -- Weights make labelled rows stand for the others, so the two must not both arrive.
        case
            when lacks_weight then 1
            when is_positive is null and rows_per_label is not null and not is_immature then 0
            else own_weight
        end as arrivals,
        case
            when is_judged and not is_immature and is_positive is not null
                then case when has_weight then own_weight else rows_per_label end
        end as label_weight,
        case when policy_action = 'review' and {{ overflow }} <> 'carry' and day is not null then
            case
                when {{ cutline.setting('ranks_by_amount') }} then probability * miss_cost
                when {{ cutline.setting('ranks_by_risk') }} then probability
                else score
            end
        end as review_key
    from acted
    inner join strata using ({{ stratum }})
),

queued as (
    select day_key, review_key, sum(arrivals * scale) as arrivals, {{ cutline.capacity_after(0) }} as room
    from weighed
    where review_key is not null and arrivals > 0
    group by day_key, review_key
),

spills as ({{ cutline.spilled_shares('queued', []) }})

select
    period, day, segment, policy_action, stratum, is_immature, is_known, arrivals, scale, weekend_traffic,
    probability, miss_cost,
    case when {{ cutline.setting('ranks_by_amount') }} then amount end as amount,
    account_id as cluster_id,
    1 as n_events,
    cast(score > high_score as int) as is_high,
    cast(is_positive as int) as positive,
    case when is_all_known then label_weight end as label_weight,
    case when are_blocks_known then label_weight end as block_weight,
    cast(policy_action = 'block' as int) + case when {{ overflow }} = 'block' then coalesce(spilled_share, 0) else 0 end as blocked,
    cast(policy_action = 'pass' as int) + case when {{ overflow }} = 'pass' then coalesce(spilled_share, 0) else 0 end as passed
from weighed
left join spills using (day_key, review_key)
{%- endmacro %}
