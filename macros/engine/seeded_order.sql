{# A number in [0, 2^60) that depends on the seed, the purpose and the ids, and on nothing else. #}
{% macro seeded_order(purpose, columns) -%}
    {%- set parts = [cutline.text(cutline.setting('seed')), cutline.literal(purpose)] -%}
    {%- for column in columns %}{% do parts.append(cutline.text(column)) %}{% endfor -%}
    {{ cutline.hex_to_bigint("substr(md5(concat_ws('|', " ~ parts | join(', ') ~ ")), 1, 15)") }}
{%- endmacro %}

{% macro hex_to_bigint(digits) -%}
    {{ adapter.dispatch('hex_to_bigint', 'cutline')(digits) }}
{%- endmacro %}

{% macro default__hex_to_bigint(digits) -%}
    cast('0x' || {{ digits }} as bigint)
{%- endmacro %}

{% macro spark__hex_to_bigint(digits) -%}
    cast(conv({{ digits }}, 16, 10) as bigint)
{%- endmacro %}
