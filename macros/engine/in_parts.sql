{# Rows that each hold a list, `block`, with `part` (from 0) and `n_parts`. On Spark a long list is
   copied to `parts` tasks, which each do a share of its work. DuckDB's kernels bring their own threads. #}
{% macro in_parts(relation, block, parts) -%}
    {{ adapter.dispatch('in_parts', 'cutline')(relation, block, parts) }}
{%- endmacro %}

{% macro default__in_parts(relation, block, parts) -%}
    select *, 0 as part, 1 as n_parts from {{ relation }}
{%- endmacro %}

{% macro spark__in_parts(relation, block, parts) -%}
    select {{ cutline.share_out() }} *, explode(sequence(0, n_parts - 1)) as part
    from (
        select *, cast(case when size({{ block }}) >= 20000 then {{ parts }} else 1 end as int) as n_parts
        from {{ relation }}
    ) as sized
{%- endmacro %}

{# An aggregate: the blobs of those parts, end to end. #}
{% macro joined_parts(blob) -%}
    {{ adapter.dispatch('joined_parts', 'cutline')(blob) }}
{%- endmacro %}

{% macro default__joined_parts(blob) -%}
    any_value({{ blob }})
{%- endmacro %}

{% macro spark__joined_parts(blob) -%}
    aggregate(
        sort_array(collect_list(named_struct('part', part, 'bytes', {{ blob }}))),
        cast('' as binary),
        (joined, piece) -> concat(joined, piece.bytes)
    )
{%- endmacro %}
