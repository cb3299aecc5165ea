{# `curve_metrics` of a whole table. #}
{% macro ranking_columns(relation, prior=cutline.setting('dcf_prior')) -%}
    with ranking__folded as ({{ cutline.folded_events(relation) }}),

    ranking__counts as ({{ cutline.sorted_counts('ranking__folded') }})

    select * from ({{ cutline.curve_metrics('ranking__counts', [], prior) }})
{%- endmacro %}
