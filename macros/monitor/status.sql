{# <area>__monitor_status: one row. #}
{% macro monitor_status(figures, changes, notes, tests, noun) -%}
with span as (
    select
        min(period) as first_period,
        max(period) as last_period,
        count(distinct period) as n_periods
    from {{ figures }}
),

alarms as (
    select
        *,
        min(first_alarm) over () as earliest_alarm,
        row_number() over (order by since asc, limit_value is null asc, first_alarm asc, measure asc) as place
    from {{ changes }}
    where is_alarm
),

warnings as (
    select
        message,
        row_number() over (
            order by case topic when 'not_later' then -3 when 'repeats_study' then -2 when 'failing_segment' then -1 when 'doubtful' then 0 when 'not_measured' then 2 when 'not_confirmed' then 3 else 1 end, message
        ) as place
    from {{ notes }}
    where severity = 'warning'
),

causes as (
    select cause, unless_moved from {{ tests }}
    where segment = '(all)' and is_latest and state = 'broken' and cause is not null
),

-- Where amounts decide, they move every rate that the scores would.
named as (
    select cause from causes
    where
        (unless_moved is null or unless_moved not in (select others.cause from causes as others))
        and (cause <> 'scores' or (select count(*) from causes as others where others.cause = 'amounts') = 0)
),

segments as (
    select
        case
            when count(distinct segment) = 1 then concat('{{ noun }} ', min(segment))
            when count(distinct segment) = 2 then concat('{{ noun }}s ', min(segment), ' and ', max(segment))
            when count(distinct segment) > 2 then {{ cutline.counted('count(distinct segment)', noun) }}
        end as names
    from {{ changes }}
    where segment <> '(all)'
),

moved as (
    select
        nullif(concat_ws(
            ', ',
            {%- for cause in ['scores', 'prevalence', 'amounts', 'volume'] %}
            max(case when named.cause = '{{ cause }}' then 'the {{ cause }}' end),
            {%- endfor %}
            max(segments.names)
        ), '') as moved
    from segments
    left join named on true
)

select
    case
        when alarms.measure is not null then 'broken'
        when span.n_periods = 0 then 'no_decision'
        when warnings.message is not null then 'unconfirmed'
        else 'holds'
    end as status,
    coalesce(
        alarms.message,
        warnings.message,
        case when span.n_periods = 0 then 'The data hold nothing that the policy can be judged on.' end,
        'Each limit is confirmed on the latest data, and nothing is clearly worse than expected.'
    ) as reason,
    alarms.measure is not null as is_alarm,
    alarms.measure,
    alarms.since,
    alarms.earliest_alarm as first_alarm,
    moved.moved,
    span.*
from span
cross join moved
left join alarms on alarms.place = 1
left join warnings on warnings.place = 1
{%- endmacro %}
