{# The row with the highest recall among those within the cap, if there is one.
   Recalls that differ only by rounding tie; the plainer policy then wins. #}
{% macro best_policy(operating_points) %}
    select scale, scope, target_far
    from {{ operating_points }}
    where is_within_cap and recall is not null
    order by
        round(recall, 12) desc,
        target_far asc,
        scope = 'common' desc,
        scale = 'raw' desc,
        scale = 'tnorm' desc
    limit 1
{% endmacro %}
