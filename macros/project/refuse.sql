{# Stop the build with a message for the user. cutline/errors.py finds it by the marks. #}
{% macro refuse(message) %}
    {% do exceptions.raise_compiler_error('Cutline stopped: «' ~ message ~ '»') %}
{% endmacro %}

{# Stop with the text in the query's first row, if it has one. #}
{% macro refuse_if(query) -%}
    {%- if cutline.is_building() -%}
        {%- for row in run_query('select * from (' ~ query ~ '\n) as refusals limit 1') -%}
            {%- do cutline.refuse(row[0]) -%}
        {%- endfor -%}
    {%- endif -%}
{%- endmacro %}
