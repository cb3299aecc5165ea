{# "1 row", "12 rows". #}
{% macro counted(number, noun) -%}
concat({{ cutline.text('cast(' ~ number ~ ' as bigint)') }}, ' {{ noun }}', case when {{ number }} = 1 then '' else 's' end)
{%- endmacro %}

{# A fraction as "12.34%". #}
{% macro percent_text(fraction) -%}
concat({{ cutline.text('cast(100 * (' ~ fraction ~ ') as decimal(9, 2))') }}, '%')
{%- endmacro %}

{# "split test", or "the input" where there are no splits. #}
{% macro split_text(split) -%}
case when {{ split }} = '(all)' then 'the input' else concat('split ', {{ split }}) end
{%- endmacro %}
