{# The rows of `threshold_counts`, several times as fast, but with each group in memory, and not for a
   view or a plain client. Without `every_score`, rows that `curve_metrics` skips may be left out. #}
{% macro kernel_counts(relation, keys, every_score=true) -%}
    {{ adapter.dispatch('kernel_counts', 'cutline')(relation, keys, every_score) }}
{%- endmacro %}

{# A group would be one task, where `threshold_counts` spreads it over the executors. #}
{% macro spark__kernel_counts(relation, keys, every_score) -%}
    {{ cutline.threshold_counts(relation, keys) }}
{%- endmacro %}

{% macro default__kernel_counts(relation, keys, every_score) -%}
    select
        {{ cutline.key_list(keys) }}
        unnest(cutline_count_steps({{ cutline.pack(['score', 'signed_weight']) }}, {{ every_score | lower }}), recursive := true)
    from (
        select {{ cutline.key_list(keys) }} {{ cutline.double('score') }} as score, {{ cutline.signed_weight() }} as signed_weight
        from {{ relation }}
        where weight > 0
    )
    {% if keys %}group by {{ keys | join(', ') }}{% else %}having count(*) > 0{% endif %}
{%- endmacro %}
