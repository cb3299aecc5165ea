{# The expression is not false on any row. #}
{% test lax_holds(model, expression) %}
    select * from {{ model }} where not ({{ expression }})
{% endtest %}

{# Each column is NULL or lies in [0, 1], give or take rounding. NaN sorts above 1, so it fails. #}
{% test lax_fractions(model, columns) %}
    select * from {{ model }}
    where {% for column in columns %}
        {{ 'or' if not loop.first }} {{ column }} not between -1e-9 and 1 + 1e-9
    {%- endfor %}
{% endtest %}
