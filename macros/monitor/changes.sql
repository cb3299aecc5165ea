{# <area>__monitor_changes: what is clearly out of line at the last look. `noun` names a segment. #}
{% macro monitor_changes(periods, tests, noun) -%}
with unbroken as (
    select
        *,
        max(case when state <> 'broken' then period end) over (partition by segment, measure, direction, is_limit, raises_alarm) as last_quiet
    from {{ tests }}
),

dated as (
    select
        *,
        min(case when last_quiet is null or period > last_quiet then period end)
            over (partition by segment, measure, direction, is_limit, raises_alarm) as first_seen
    from unbroken
),

moved as (
    select * from dated
    where is_latest and state = 'broken'
),

-- What the other segments did meanwhile, as a multiple of what was expected of them.
others as (
    select
        moved.segment,
        moved.measure,
        moved.direction,
        {{ cutline.ratio('sum(rest.hits)', 'sum(rest.expected * rest.exposure)') }} as multiple
    from moved
    inner join {{ periods }} as rest
        on moved.measure = rest.measure and moved.segment <> rest.segment and moved.since <= rest.period
    where moved.segment <> '(all)' and rest.segment <> '(all)' and rest.expected is not null
    group by moved.segment, moved.measure, moved.direction
),

-- A segment is named only if the others went less than a third as far, and the rest of the way is clear too.
own as (
    select
        moved.*,
        min(case when raises_alarm then first_seen end) over (partition by segment, measure) as first_raised,
        -- A limit says more than an expected value.
        row_number() over (partition by segment, measure order by raises_alarm desc, is_limit desc, round(evidence, 6) desc) as place
    from moved
    left join others using (segment, measure, direction)
    where
        segment = '(all)'
        or {{ cutline.ratio('others.multiple - 1', 'estimate / nullif(expected, 0) - 1') }} < least(0.33, 1 - alarming / nullif(evidence, 0))
),

noted as (
    select
        *,
        {{ cutline.finding_sentence('moved', noun) }} as message
    from own
    where place = 1
)

select
    segment,
    measure,
    least(since, first_seen) as since,
    segment = '(all)' and raises_alarm as is_alarm,
    case when segment = '(all)' and raises_alarm then first_raised end as first_alarm,
    estimate,
    case when kind <> 'exact' then expected end as expected,
    limit_value,
    message
from noted
{%- endmacro %}
