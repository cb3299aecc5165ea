{# Within the keys, `column` never falls as `as_falls` does: recall against the threshold, say. #}
{% test never_falls(model, column, as_falls, keys=[]) %}
    select * from ({{ cutline.with_previous(model, keys, as_falls, column) }}) as steps
    where own_value < previous_value - 1e-9
{% endtest %}
