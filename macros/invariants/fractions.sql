{# Each column lies in [0, 1], give or take rounding. NULL fails, except on the rows that `null_if`
   allows. NaN sorts above 1, so it fails. #}
{% test fractions(model, columns, null_if='false') %}
    select * from {{ model }}
    where {% for column in columns %}
        {{ 'or' if not loop.first }} not coalesce({{ column }} between -1e-9 and 1 + 1e-9, ({{ null_if }}), false)
    {%- endfor %}
{% endtest %}
