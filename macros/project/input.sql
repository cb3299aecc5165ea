{# The table that holds an input, read, typed and checked. It is empty when the input is absent. #}
{% macro input(name) %}
    {{ return(ref('cutline', 'cutline__input_' ~ name)) }}
{% endmacro %}

{# The whole of an input's model: the user's own relation, if a variable names one. Files are
   read by the materialization. #}
{% macro given_input(name) -%}
    {{ config(materialized='cutline_input', schema='staging', alias='input_' ~ name, meta={'input': name}) }}
    {%- set relation = cutline.own_variables().get(name) %}
    select * from {{ render(relation) if relation else '(select 1 as no_relation) as files' }}
{%- endmacro %}

{# The whole of the model for one of a frozen policy's tables, which lands as an input does. #}
{% macro frozen_table(name, columns=[]) -%}
    {{ config(materialized='cutline_input', schema='staging', meta={'frozen': name, 'columns': columns}) }}
    select 1 as no_relation
{%- endmacro %}
