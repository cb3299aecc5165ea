{# "17,495". Spark's printf would spell a NULL out. #}
{% macro count_text(number) -%}
case when {{ number }} is not null then printf('%,d', cast({{ number }} as bigint)) end
{%- endmacro %}

{# "1 row", "12 rows". #}
{% macro counted(number, noun) -%}
concat({{ cutline.count_text(number) }}, ' {{ noun }}', case when {{ number }} = 1 then '' else 's' end)
{%- endmacro %}

{# A fraction as "25%", "55.6%" or "0.42%", with more digits near 0 and 1. A round limit, such as 2.25%,
   stays whole. The nudge makes both engines round a tie upwards. #}
{% macro percent_text(fraction) -%}
    {%- set percent = '100 * (' ~ fraction ~ ')' -%}
    {%- set rounded -%}
        case
            when {{ percent }} not between 0.1 and 99.9 then {{ percent }}
            when {{ percent }} < 1 or abs({{ percent }} - round({{ percent }}, 2)) < 1e-9 then round({{ percent }} + 1e-9, 2)
            else round({{ percent }}, 1)
        end
    {%- endset -%}
    concat({{ cutline.number_text(rounded) }}, '%')
{%- endmacro %}

{# To four decimals, without the zeros at the end. It has no commas, so that it can be typed as a setting. #}
{% macro number_text(number) -%}
regexp_replace({{ cutline.text('try_cast(' ~ number ~ ' as decimal(30, 4))') }}, '[.]?0{1,4}$', '')
{%- endmacro %}

{# "the test split", or "the input" where there are no splits. #}
{% macro split_text(split) -%}
case when {{ split }} = '(all)' then 'the input' else concat('the ', {{ split }}, ' split') end
{%- endmacro %}
