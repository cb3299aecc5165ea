{# What a policy is set against, and the action of each on an event. #}
{% macro reference_actions(production, baseline) %}
    {{ return({'(nothing)': "'pass'", '(production)': 'nullif(' ~ production ~ ", '(all)')", '(baseline)': baseline}) }}
{% endmacro %}

{# NULL where the score is. #}
{% macro baseline_action(score) -%}
    case
        {%- for action in ['block', 'review'] %}
        when {{ cutline.is_flagged(score, cutline.setting('score_sign') ~ ' * ' ~ cutline.setting('baseline.' ~ action)) }} then '{{ action }}'
        {%- endfor %}
        when {{ score }} is not null then 'pass'
    end
{%- endmacro %}
