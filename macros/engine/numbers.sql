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

{% macro spark__next_up(expression) -%}
    cast(try_reflect('java.lang.Math', 'nextUp', {{ cutline.double(expression) }}) as double)
{%- endmacro %}
