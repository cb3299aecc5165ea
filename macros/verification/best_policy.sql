{# The row with the highest recall among those that qualify, if there is one. A positive that a
   scale cannot score counts as missed, so that all scales answer for the same trials.
   Recalls that differ only by rounding tie; the plainer policy then wins. #}
{% macro best_policy(operating_points) %}
    select scale, scope, target_far
    from {{ operating_points }}
    where is_qualified
    order by
        round(recall * scored_share, 12) desc,
        target_far asc,
        scope = 'common' desc,
        scale = 'raw' desc,
        scale = 'tnorm' desc,
        scale = 'top3_znorm' desc
    limit 1
{% endmacro %}
