{# The keys at the head of a select list, each followed by a comma, so that there may be none. #}
{% macro key_list(keys, alias=none) -%}
    {% for key in keys %}{{ alias ~ '.' if alias }}{{ key }}, {% endfor %}
{%- endmacro %}

{# A join condition on the keys. NULL matches NULL, as it does in a group by. #}
{% macro same_keys(keys, left, right) -%}
    {% for key in keys -%}
        {{ ' and ' if not loop.first }}{{ left }}.{{ key }} is not distinct from {{ right }}.{{ key }}
    {%- else %}true{% endfor %}
{%- endmacro %}

{# One row for each of the columns named in `metrics`: keys, metric, estimate. #}
{% macro metrics_as_rows(relation, keys, metrics) -%}
    select
        {{ cutline.key_list(keys) }} metric,
        case metric
            {%- for metric in metrics %}
            when '{{ metric }}' then {{ metric }}
            {%- endfor %}
        end as estimate
    from {{ relation }}
    cross join ({{ cutline.values_of(metrics, 'metric', 'text') }}) as metric_names
{%- endmacro %}

{# An event's label and weight as one column of a block, since each column costs as much to pack:
   negative for a negative, and 0 with no label. #}
{% macro signed_weight() -%}
    {{ cutline.double('weight') }} * coalesce(2 * cast(is_positive as double) - 1, 0)
{%- endmacro %}
