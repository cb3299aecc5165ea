{# The relation with more columns: `totals` maps each one's name to the column that it sums, from
   the highest `order_by` down to this row, within the keys. `order_by` must be finite or +infinity. #}
{% macro running_totals(relation, keys, order_by, totals) -%}
    {{ adapter.dispatch('running_totals', 'cutline')(relation, keys, order_by, totals) }}
{%- endmacro %}

{% macro default__running_totals(relation, keys, order_by, totals) -%}
    select
        *
        {%- for name, column in totals.items() %},
        sum({{ column }}) over (
            {% if keys %}partition by {{ keys | join(', ') }}{% endif %}
            order by {{ order_by }} desc rows unbounded preceding
        ) as {{ name }}
        {%- endfor %}
    from {{ relation }}
{%- endmacro %}

{# A window runs in one partition, so each covers one bucket of values, and the higher buckets'
   totals are added. Buckets are cut both linearly and by magnitude, to spread skewed scores too. #}
{% macro spark__running_totals(relation, keys, order_by, totals) -%}
    with running__ranges as (
        select {{ cutline.key_list(keys) }} min({{ order_by }}) / 2 as low, max({{ order_by }}) / 2 as high
        from {{ relation }}
        where {{ order_by }} < {{ cutline.infinity() }}
        group by all
    ),

    running__rows as (
        select
            source.*,
            case
                when {{ order_by }} = {{ cutline.infinity() }} then 100000
                else
                    floor(256 * coalesce(try_divide({{ order_by }} / 2 - low, high - low), 0))
                    + sign({{ order_by }}) * floor(4 * log2(abs({{ order_by }}) + 1e-300) + 4000)
            end as running_bucket
        from {{ relation }} as source
        left join running__ranges as ranges on {{ cutline.same_keys(keys, 'source', 'ranges') }}
    ),

    running__buckets as (
        select
            {{ cutline.key_list(keys) }} running_bucket
            {%- for name, column in totals.items() %},
            sum(sum({{ column }})) over (
                {% if keys %}partition by {{ keys | join(', ') }}{% endif %}
                order by running_bucket desc rows between unbounded preceding and 1 preceding
            ) as {{ name }}
            {%- endfor %}
        from running__rows
        group by {{ cutline.key_list(keys) }} running_bucket
    )

    select
        source.* except (running_bucket)
        {%- for name, column in totals.items() %},
        coalesce(higher.{{ name }}, 0) + sum(source.{{ column }}) over (
            partition by {{ cutline.key_list(keys, 'source') }} source.running_bucket
            order by source.{{ order_by }} desc rows unbounded preceding
        ) as {{ name }}
        {%- endfor %}
    from running__rows as source
    inner join running__buckets as higher
        on {{ cutline.same_keys(keys + ['running_bucket'], 'source', 'higher') }}
{%- endmacro %}
