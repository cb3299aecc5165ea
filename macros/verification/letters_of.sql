{# A, B, ... Z, AA, AB, ... for a rank from 1, as a spreadsheet names its columns. #}
{% macro letters_of(rank) -%}
    concat(
        {%- for place in range(5, -1, -1) %}
        {%- set first = (26 ** (place + 1) - 1) // 25 %}
        case
            when {{ rank }} >= {{ first }}
                then chr(cast(65 + floor(({{ rank }} - {{ first }}) / {{ 26 ** place }}) % 26 as int))
            else ''
        end{{ ',' if not loop.last }}
        {%- endfor %}
    )
{%- endmacro %}
