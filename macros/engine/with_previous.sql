{# keys, `order_by`, `column` as `own_value`, and `previous_value`: the column at the next higher
   `order_by`. Rows where the column is NULL are passed over. #}
{% macro with_previous(relation, keys, order_by, column) -%}
    {{ adapter.dispatch('with_previous', 'cutline')(relation, keys, order_by, column) }}
{%- endmacro %}

{# Over one sort the previous row streams, which is three times as fast as a window. #}
{% macro default__with_previous(relation, keys, order_by, column) -%}
    select
        *,
        case
            when true{% for key in keys %} and ({{ key }} is not distinct from lag({{ key }}) over ()){% endfor %}
                then lag(own_value) over ()
        end as previous_value
    from (
        select {{ cutline.key_list(keys) }} {{ order_by }}, {{ column }} as own_value
        from {{ relation }}
        where {{ column }} is not null
        order by {{ cutline.key_list(keys) }} {{ order_by }} desc
    )
{%- endmacro %}

{# One window for each bucket of values; a bucket's first row looks to the last of the one above. #}
{% macro spark__with_previous(relation, keys, order_by, column) -%}
    with previous__rows as (
        select
            {{ cutline.key_list(keys) }} {{ order_by }}, {{ column }} as own_value,
            sign({{ order_by }}) * floor(64 * log2(least(abs({{ order_by }}), 1e300) + 1e-300) + 64000) as bucket
        from {{ relation }}
        where {{ column }} is not null
    ),

    previous__buckets as (
        select
            {{ cutline.key_list(keys) }} bucket,
            lag(min_by(own_value, {{ order_by }})) over (
                {% if keys %}partition by {{ keys | join(', ') }}{% endif %} order by bucket desc
            ) as last_above
        from previous__rows
        group by {{ cutline.key_list(keys) }} bucket
    )

    select
        {{ cutline.key_list(keys, 'source') }} {{ order_by }}, own_value,
        coalesce(
            lag(own_value) over (
                partition by {{ cutline.key_list(keys, 'source') }} source.bucket order by {{ order_by }} desc
            ),
            last_above
        ) as previous_value
    from previous__rows as source
    inner join previous__buckets as buckets on {{ cutline.same_keys(keys + ['bucket'], 'source', 'buckets') }}
{%- endmacro %}
