{# "1 row", "12 rows". #}
{% macro counted(number, noun) -%}
concat({{ cutline.text('cast(' ~ number ~ ' as bigint)') }}, ' {{ noun }}', case when {{ number }} = 1 then '' else 's' end)
{%- endmacro %}

{# A fraction as "12.34%". #}
{% macro percent_text(fraction) -%}
concat({{ cutline.text('try_cast(100 * (' ~ fraction ~ ') as decimal(9, 2))') }}, '%')
{%- endmacro %}

{# To four decimals, without the zeros at the end. #}
{% macro number_text(number) -%}
regexp_replace({{ cutline.text('try_cast(' ~ number ~ ' as decimal(30, 4))') }}, '[.]?0{1,4}$', '')
{%- endmacro %}

{# "split test", or "the input" where there are no splits. #}
{% macro split_text(split) -%}
case when {{ split }} = '(all)' then 'the input' else concat('split ', {{ split }}) end
{%- endmacro %}
