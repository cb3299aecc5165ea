{# 'holds', 'unconfirmed' or 'broken', from a figure's one-sided bounds and either a floor or a cap.
   A NULL bound confirms nothing. A limit that is not set has no status. #}
{% macro limit_status(lower, upper, floor=none, cap=none) -%}
    (case
        {%- if floor is not none %}
        when {{ floor }} is null then null
        when {{ cutline.at_most(floor, lower) }} then 'holds'
        when {{ upper }} < {{ floor }} - 1e-9 then 'broken'
        {%- else %}
        when {{ cap }} is null then null
        when {{ cutline.at_most(upper, cap) }} then 'holds'
        when {{ lower }} > {{ cap }} + 1e-9 then 'broken'
        {%- endif %}
        else 'unconfirmed'
    end)
{%- endmacro %}

{# An aggregate: the worst of the statuses, and NULL if there is none. #}
{% macro worst_status(status) -%}
    (case
        when bool_or({{ status }} = 'broken') then 'broken'
        when bool_or({{ status }} = 'unconfirmed') then 'unconfirmed'
        when bool_or({{ status }} = 'holds') then 'holds'
    end)
{%- endmacro %}
