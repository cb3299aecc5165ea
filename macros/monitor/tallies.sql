{#
    The sums behind each measure, by period and segment. A study's are its expected values, and later
    data's are judged against them, so both come from here.

    `events` has period, day, segment, cluster_id (NULL for a cluster of one) and n_events.
    `shares` and `amounts` map a measure to SQL for a row's hits and total. A share's hits are part
    of its total; an amount's can be any size. A row counts where neither is NULL.
    `daily` has amounts that are counted by the day: period, day, segment, measure, hits, and as
    exposure the number of average days that a day of its type stands for.
#}
{% macro monitor_tallies(events, shares, amounts={}, daily=none) -%}
{%- set measures = dict(shares, **amounts) -%}
{%- set sums = {
    'hits': 'Y', 'total': 'N', 'hit_squares': 'Y * Y', 'products': 'Y * N', 'total_squares': 'N * N',
    'n_events': 'K', 'n_clusters': 'case when N > 0 then 1 end',
} -%}
with measured as (
    select
        period, day, segment, cluster_id
        {%- for hits, total in measures.values() %},
        {{ cutline.double(hits) }} + 0 * ({{ total }}) as y{{ loop.index }},
        {{ cutline.double(total) }} + 0 * ({{ hits }}) as n{{ loop.index }},
        case when ({{ total }}) + 0 * ({{ hits }}) > 0 then n_events end as k{{ loop.index }}
        {%- endfor %}
    from {{ events }}
),

parts as (
    select '(all)' as part, * from measured
    union all
    select segment as part, * from measured where segment <> '(all)'
),

clusters as (
    select period, part {%- for _ in measures %}, sum(y{{ loop.index }}) as y{{ loop.index }}, sum(n{{ loop.index }}) as n{{ loop.index }}, sum(k{{ loop.index }}) as k{{ loop.index }}{% endfor %}
    from parts
    where cluster_id is not null
    group by period, part, cluster_id
    union all
    select period, part {%- for _ in measures %}, y{{ loop.index }}, n{{ loop.index }}, k{{ loop.index }}{% endfor %}
    from parts
    where cluster_id is null
),

cluster_sums as (
    select
        period, part
        {%- for _ in measures %}{% set i = loop.index %}{% for name, term in sums.items() %},
        {{ cutline.double('sum(' ~ term | replace('Y', 'y' ~ i) | replace('N', 'n' ~ i) | replace('K', 'k' ~ i) ~ ')') }} as {{ name }}{{ i }}
        {%- endfor %}{% endfor %}
    from clusters
    group by period, part
),

day_sums as (
    select period, part, day {%- for _ in measures %}, sum(y{{ loop.index }}) as y{{ loop.index }}, sum(n{{ loop.index }}) as n{{ loop.index }}{% endfor %}
    from parts
    where day is not null
    group by period, part, day
),

measure_names as (
    select * from (values
        {%- for name in measures %}
        ({{ loop.index }}, '{{ name }}', '{{ 'share' if name in shares else 'amount' }}'){{ ',' if not loop.last }}
        {%- endfor %}
    ) as listed (place, measure, kind)
),

by_day as (
    select period, part as segment, day, measure, kind, {{ cutline.column_at_place('y', measures) }} as y, {{ cutline.column_at_place('n', measures) }} as n
    from day_sums
    cross join measure_names
    {%- if daily %}
    union all
    select period, segment, day, measure, 'amount' as kind, hits as y, exposure as n from {{ daily }}
    {%- endif %}
),

days as ({{ cutline.day_dispersions('by_day') }}),

totals as (
    select
        period, part as segment, measure, kind, {{ cutline.column_at_place('total', measures) }} as exposure
        {%- for name in sums %},
        {{ cutline.column_at_place(name, measures) }} as {{ name }}
        {%- endfor %}
    from cluster_sums
    cross join measure_names
    {%- if daily %}
    union all
    select period, segment, measure, 'amount', sum(exposure), sum(hits), count(*), null, null, null, null, null
    from {{ daily }}
    group by period, segment, measure
    {%- endif %}
)

select
    totals.*,
    days.n_days,
    coalesce(days.day_degrees, 0) as day_degrees,
    days.day_dispersion,
    days.mixed_dispersion
from totals
left join days on totals.period = days.period and totals.segment = days.segment and totals.measure = days.measure
where totals.total > 0
{%- endmacro %}

{% macro column_at_place(prefix, measures) -%}
    case place {%- for _ in measures %} when {{ loop.index }} then {{ prefix }}{{ loop.index }}{% endfor %} end
{%- endmacro %}
