{# The expression is true on every row. NULL fails, except on the rows that `null_if` allows. #}
{% test holds(model, expression, null_if='false') %}
    select * from {{ model }} where not coalesce(({{ expression }}), ({{ null_if }}), false)
{% endtest %}
