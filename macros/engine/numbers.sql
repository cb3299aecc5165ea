{% macro double(expression) -%}
    cast({{ expression }} as double)
{%- endmacro %}

{% macro text(expression) -%}
    cast({{ expression }} as string)
{%- endmacro %}

{# DuckDB rounds in a cast to integer, and Spark truncates. #}
{% macro floor_int(expression) -%}
    cast(floor({{ expression }}) as bigint)
{%- endmacro %}

{# NULL where the denominator is 0: DuckDB would give NaN or infinity, and Spark an error. #}
{% macro ratio(numerator, denominator) -%}
    (cast({{ numerator }} as double) / nullif(cast({{ denominator }} as double), 0))
{%- endmacro %}

{% macro infinity() -%}
    cast('infinity' as double)
{%- endmacro %}

{# The next double above a value. #}
{% macro next_up(expression) -%}
    {{ adapter.dispatch('next_up', 'cutline')(expression) }}
{%- endmacro %}

{% macro default__next_up(expression) -%}
    nextafter({{ cutline.double(expression) }}, {{ cutline.infinity() }})
{%- endmacro %}

{# Adding just over half a unit in the last place rounds up to the next double. The factor is
   2^-53 + 2^-105. Between 2e-308 and 1e-307 it may go one double further. #}
{% macro spark__next_up(expression) -%}
    {%- set value = cutline.double(expression) -%}
    ({{ value }} + (abs({{ value }}) * 1.1102230246251568e-16 + 4.9e-324))
{%- endmacro %}
