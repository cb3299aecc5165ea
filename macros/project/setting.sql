{# A setting's checked value. dbt cannot read cutline.yml while it parses, so then it is []. #}
{% macro setting(name) %}
    {{ return(cutline.build_context().settings[name] if execute else []) }}
{% endmacro %}

{% macro setting_sql(name) -%}
    {{ cutline.literal(cutline.setting(name)) }}
{%- endmacro %}
