{# The figures, the changes and the status tell one story, and the tallies behind them are all shown. #}
{% macro monitor_disagreements(area) -%}
{%- set figures, changes, notes, status = ref(area ~ '__monitor'), ref(area ~ '__monitor_changes'),
    ref(area ~ '__monitor_notes'), ref(area ~ '__monitor_status') -%}
with latest as (
    select *, period = max(period) over (partition by measure) as is_latest from {{ figures }}
),

alarmed as (select measure from latest where is_latest and is_alarm),

explained as (select measure from {{ changes }} where is_alarm),

tallied as (
    select period, measure, hits / total as estimate from {{ ref('int_' ~ area ~ '__monitor_tallies') }}
    where segment = '(all)'
),

facts as (
    select
        (select count(*) from alarmed) > 0 as has_alarm,
        (select count(*) from {{ notes }} where severity = 'warning') > 0 as has_warning,
        (select count(distinct period) from {{ figures }}) as n_periods,
        (select min(since) from {{ changes }} where is_alarm) as since,
        (select count(*) from {{ status }}) as n_statuses
)

select 'a figure is not its tally' as problem
from ({{ cutline.differing('tallied', figures, ['period', 'measure'], ['estimate']) }}) as figures
union all
select 'an alarm is not a change' as problem
from ({{ cutline.differing('alarmed', 'explained', ['measure']) }}) as alarms
union all
select 'the status does not follow' as problem
from facts
left join {{ status }} as given on true
where not coalesce(
    facts.n_statuses = 1
    and given.is_alarm = facts.has_alarm
    and given.n_periods = facts.n_periods
    and given.since is not distinct from facts.since
    and given.status = case
        when facts.has_alarm then 'broken'
        when facts.n_periods = 0 then 'no_decision'
        when facts.has_warning then 'unconfirmed'
        else 'holds'
    end,
    false
)
{%- endmacro %}
