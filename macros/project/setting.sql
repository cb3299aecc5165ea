{# A setting as a SQL expression, such as setting('seed') or setting('costs.miss'). Cutline's own
   models call a constant that the build stores for their area, so they compile the same for every
   run. A user's model gets the value itself, and a unit test the default or its own
   `vars: {settings: {...}}`. #}
{% macro setting(name) -%}
    {%- set name = name | replace('.', '__') -%}
    {%- if not execute -%}
        null
    {%- elif model.resource_type == 'unit_test' -%}
        {{ cutline.ask_host('setting', {'name': name}, var('settings', {})) }}
    {%- elif model.package_name == 'cutline' and model.resource_type in ('model', 'test') -%}
        {{ adapter.quote(target.schema ~ '_staging') }}.{{ model.fqn[1] }}__setting__{{ name }}()
    {%- else -%}
        {{ cutline.ask_host('setting', {'name': name}) }}
    {%- endif -%}
{%- endmacro %}

{# A select with one row for each item of a list. An item that is a group is a struct. #}
{% macro setting_rows(name, column) -%}
    select {{ cutline.unpack(cutline.setting(name)) }} as {{ column }}
{%- endmacro %}

{# A select of 1, 2, ... up to the setting. #}
{% macro one_to_setting(name, column) -%}
    select cast(item + 1 as bigint) as {{ column }}
    from (select {{ cutline.unpack(cutline.integers_below(cutline.setting(name))) }} as item) as items
{%- endmacro %}
