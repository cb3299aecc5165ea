{# How much more than its own variance a measure varies from day to day, from each day's hits y and
   total n. Weekends differ from weekdays in the same way every week, which whole weeks cancel: so
   day_dispersion compares a day with those of its type, and mixed_dispersion with all. #}
{% macro day_dispersions(by_day) -%}
    {%- set rate = '(sum(y) / sum(n))' -%}
    select
        period, segment, measure,
        max(n_days) as n_days,
        sum(case when not is_mixed and variance > 0 then n_days - 1 end) as day_degrees,
        {{ cutline.ratio('sum(case when not is_mixed then seen end)', 'sum(case when not is_mixed then variance end)') }} as day_dispersion,
        max(case when is_mixed then {{ cutline.ratio('seen', 'variance') }} end) as mixed_dispersion
    from (
        select
            period, segment, measure,
            grouping(is_weekend) = 1 as is_mixed,
            count(*) as n_days,
            case when count(*) > 1 then {{ cutline.unit_variance(rate) }} * sum(n) end as variance,
            case when count(*) > 1 then {{ cutline.ratio(
                cutline.squared_residuals(rate, 'sum(y * y)', 'sum(y * n)', 'sum(n * n)'),
                '1 - sum(n * n) / power(sum(n), 2)'
            ) }} end as seen
        from (select *, {{ cutline.is_weekend('day') }} as is_weekend from {{ by_day }} where n > 0) as typed
        group by period, segment, measure, kind, rollup(is_weekend)
    ) as types
    group by period, segment, measure
{%- endmacro %}

{# An aggregate over days: the traffic of a Saturday or Sunday, as a multiple of another day's. #}
{% macro weekend_traffic(traffic) -%}
    coalesce({{ cutline.ratio(
        'avg(case when ' ~ cutline.is_weekend('day') ~ ' then ' ~ traffic ~ ' end)',
        'avg(case when not ' ~ cutline.is_weekend('day') ~ ' then ' ~ traffic ~ ' end)'
    ) }}, 1)
{%- endmacro %}

{# The `daily` of monitor_tallies, from `counts`: period, day, segment, weekend_traffic and a column
   for each measure. A day with no row at all is left out; a segment that a day lacks counts 0. #}
{% macro monitor_days(counts, measures) -%}
    {%- for measure in measures %}
    {{ 'union all' if not loop.first }}
    select
        days.period,
        days.day,
        segments.segment,
        '{{ measure }}' as measure,
        {{ cutline.double('coalesce(sums.hits, 0)') }} as hits,
        case when {{ cutline.is_weekend('days.day') }} then days.weekend_traffic else 1 end
        * 7 / (5 + 2 * days.weekend_traffic) as exposure
    from (select distinct period, day, weekend_traffic from {{ counts }} where day is not null) as days
    cross join (select segment from {{ counts }} union select '(all)' as segment) as segments
    left join (
        select day, '(all)' as segment, sum({{ measure }}) as hits from {{ counts }} group by day
        union all
        select day, segment, sum({{ measure }}) as hits from {{ counts }} where segment <> '(all)' group by day, segment
    ) as sums on days.day = sums.day and segments.segment = sums.segment
    {%- endfor %}
{%- endmacro %}
