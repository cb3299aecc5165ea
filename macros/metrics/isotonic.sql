{# The relation with one more column, `calibrated`, which is NULL for keys that have no fit. `fit` has
   straight pieces that tile the whole line: keys, lower_score, upper_score, lower_value, upper_value. #}
{% macro isotonic_apply(relation, fit, keys, score='score') -%}
    {%- set own_keys = {} %}{% for key in keys %}{% do own_keys.update({'source.' ~ key: key}) %}{% endfor -%}
    select
        source.*,
        case
            when piece.lower_value = piece.upper_value then piece.lower_value
            else
                piece.lower_value + (piece.upper_value - piece.lower_value)
                * ((source.{{ score }} - piece.lower_score) / (piece.upper_score - piece.lower_score))
        end as calibrated
    from {{ relation }} as source
    {{ cutline.join_grid(fit, 'piece', own_keys, 'source.' ~ score, 'lower_score', 'upper_score') }}
{%- endmacro %}
