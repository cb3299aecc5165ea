{#
    The columns of `rate_sums` at each cut of `levels` (keys, cut), from one pass down the scores.

    A row of `cells` has the keys, cluster_id, n_events, the highest cut that flags it, and the hits
    and misses that it gives if flagged and if passed. With no cluster, its events must be alike.
    Each cell adds the change that flagging it makes to its cluster's squares.
#}
{% macro swept_sums(cells, levels, keys) -%}
    {%- set columns = ['hits', 'misses', 'n_hits', 'n_misses'] -%}
    {%- set sums = ['hits', 'misses', 'n_hits', 'n_misses', 'hit_squares', 'miss_squares', 'products', 'n_clusters'] -%}
    with sweep__cells as (
        select
            {{ cutline.key_list(keys) }} cluster_id, cut,
            case when cluster_id is null then n_events else 1 end as copies,
            {%- for state in ['flagged', 'passed'] %}{% for side in ['hits', 'misses'] %}
            {{ side }}_if_{{ state }} / case when cluster_id is null then n_events else 1 end as {{ side }}_{{ state }},
            case when {{ side }}_if_{{ state }} = 0 then 0 when cluster_id is null then 1 else n_events end as n_{{ side }}_{{ state }}
            {{- ',' if (state, side) != ('passed', 'misses') }}
            {%- endfor %}{% endfor %}
        from {{ cells }}
    ),

    sweep__changes as (
        select
            {{ cutline.key_list(keys) }} cluster_id, cut, copies
            {%- for column in columns %}, {{ column }}_flagged - {{ column }}_passed as {{ column }}_change, {{ column }}_flagged as {{ column }}{% endfor %}
        from sweep__cells
        where cut > -{{ cutline.infinity() }}
        union all
        select
            {{ cutline.key_list(keys) }} cluster_id, {{ cutline.infinity() }}, copies
            {%- for column in columns %}, {{ column }}_passed, {{ column }}_passed{% endfor %}
        from sweep__cells
        where cluster_id is null
        union all
        select
            {{ cutline.key_list(keys) }} cluster_id, {{ cutline.infinity() }}, 1
            {%- for column in columns %}, sum({{ column }}_passed), null{% endfor %}
        from sweep__cells
        where cluster_id is not null
        group by {{ cutline.key_list(keys) }} cluster_id
    ),

    sweep__states as (
        select
            {{ cutline.key_list(keys) }} cut, copies
            {%- for column in columns %}, {{ column }}_change, {{ column }}{% endfor %}
        from sweep__changes
        where cluster_id is null
        union all
        select
            {{ cutline.key_list(keys) }} cut, copies
            {%- for column in columns %}, {{ column }}_change, sum({{ column }}_change) over from_top{% endfor %}
        from sweep__changes
        where cluster_id is not null
        window from_top as (partition by {{ cutline.key_list(keys) }} cluster_id order by cut desc rows unbounded preceding)
    ),

    sweep__steps as (
        select
            {{ cutline.key_list(keys) }} cut,
            {%- for column in columns %}
            sum(copies * {{ column }}_change) as {{ column }},
            {%- endfor %}
            sum(copies * hits_change * (2 * hits - hits_change)) as hit_squares,
            sum(copies * misses_change * (2 * misses - misses_change)) as miss_squares,
            sum(copies * (hits * misses - (hits - hits_change) * (misses - misses_change))) as products,
            sum(copies * (sign(n_hits + n_misses) - sign(n_hits + n_misses - n_hits_change - n_misses_change))) as n_clusters
        from sweep__states
        group by {{ cutline.key_list(keys) }} cut
        union all
        select {{ cutline.key_list(keys) }} cut{% for column in sums %}, 0{% endfor %} from {{ levels }}
    ),

    sweep__totals as (
        select
            {{ cutline.key_list(keys) }} cut
            {%- for column in sums %}, sum(sum({{ cutline.double(column) }})) over from_top as {{ column }}{% endfor %}
        from sweep__steps
        group by {{ cutline.key_list(keys) }} cut
        window from_top as (partition by {{ keys | join(', ') }} order by cut desc rows unbounded preceding)
    )

    -- Counts are exact, and say where a sum of weights is only rounding.
    select
        {{ cutline.key_list(keys) }} cut,
        sign(n_hits) * hits as hits,
        sign(n_misses) * misses as misses,
        sign(n_hits) * hit_squares as hit_squares,
        sign(n_misses) * miss_squares as miss_squares,
        sign(n_hits) * sign(n_misses) * products as products,
        n_hits + n_misses as n_events,
        n_clusters
    from sweep__totals
{%- endmacro %}
