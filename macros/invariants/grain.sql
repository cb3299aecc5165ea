{# Each combination of the keys occurs once. #}
{% test grain(model, keys) %}
    select {{ keys | join(', ') }}, count(*) as n_rows
    from {{ model }}
    group by {{ keys | join(', ') }}
    having count(*) > 1
{% endtest %}
