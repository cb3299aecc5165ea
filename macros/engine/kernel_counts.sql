{# The rows of `threshold_counts`, several times as fast, but with each group in memory, and not for a
   view or a plain client. Without `every_score`, rows that `curve_metrics` skips may be left out. #}
{% macro kernel_counts(relation, keys, every_score=true) -%}
    {{ adapter.dispatch('kernel_counts', 'cutline')(relation, keys, every_score) }}
{%- endmacro %}

{# A group would be one task, where `threshold_counts` spreads it over the executors. #}
{% macro spark__kernel_counts(relation, keys, every_score) -%}
    {{ cutline.threshold_counts(relation, keys) }}
{%- endmacro %}

{# A UDF is handed up to 2,048 rows at once, and all their results would be in memory together. A large
   block is repeated to fill such a batch, which copies nothing, and only its first copy is kept. #}
{% macro default__kernel_counts(relation, keys, every_score) -%}
    with kernel__blocks as (
        select {{ cutline.key_list(keys) }} {{ cutline.pack(['score', 'signed_weight']) }} as events
        from (
            select {{ cutline.key_list(keys) }} {{ cutline.double('score') }} as score, {{ cutline.signed_weight() }} as signed_weight
            from {{ relation }}
            where weight > 0
        )
        {% if keys %}group by {{ keys | join(', ') }}{% else %}having count(*) > 0{% endif %}
    )

    select {{ cutline.key_list(keys) }} unnest(cutline_count_steps(events, {{ every_score | lower }}), recursive := true)
    {%- if keys %}
    from (select *, unnest(range(case when len(events) > 50000 then 2048 else 1 end)) as nth from kernel__blocks)
    where nth = 0
    {%- else %}
    from kernel__blocks
    {%- endif %}
{%- endmacro %}
