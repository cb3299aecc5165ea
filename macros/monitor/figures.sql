{# <area>__monitor. An interval is that of the period alone; an alarm also draws on those before. #}
{% macro monitor_figures(periods, tests) -%}
{%- set level = '(1 + ' ~ cutline.setting('confidence') ~ ') / 2' -%}
{%- set sums = {
    'misses': 'greatest(total - hits, 0)',
    'miss_squares': 'greatest(total_squares - 2 * products + hit_squares, 0)',
    'products': 'greatest(products - hit_squares, 0)',
} -%}
with whole as (
    select
        *,
        greatest(least_dispersion, {{ cutline.cluster_dispersion('(hits / total)') }}) as dispersion,
        {{ cutline.critical_value('(1 - ' ~ level ~ ')') }} as critical
    from {{ periods }}
    where segment = '(all)'
),

judged as (
    select
        period,
        measure,
        max(limit_value) as limit_value,
        bool_or(raises_alarm and state = 'broken') as is_alarm
    from {{ tests }}
    where segment = '(all)'
    group by period, measure
)

select
    period,
    measure,
    hits / total as estimate,
    case kind
        when 'share' then {{ cutline.rate_lower(level, sums) }}
        when 'amount' then {{ cutline.count_limit('(hits / dispersion)', '-critical') }} * dispersion / total
    end as ci_lower,
    case kind
        when 'share' then {{ cutline.rate_upper(level, sums) }}
        when 'amount' then {{ cutline.count_limit('(hits / dispersion + 1)', 'critical') }} * dispersion / total
    end as ci_upper,
    case when kind <> 'exact' then expected * exposure / total end as expected,
    judged.limit_value,
    coalesce(judged.is_alarm, false) as is_alarm,
    kind,
    total
from whole
left join judged using (period, measure)
{%- endmacro %}

{# Byar's limit of a Poisson count. #}
{% macro count_limit(count, z) -%}
    {%- set safe = 'greatest(' ~ count ~ ', 1e-12)' -%}
    ({{ count }} * power(greatest(1 - 1 / (9 * {{ safe }}) + {{ z }} / (3 * sqrt({{ safe }})), 0), 3))
{%- endmacro %}
