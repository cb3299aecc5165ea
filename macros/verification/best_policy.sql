{# The row with the highest recall among those that qualify, if there is one. A positive that a
   scale cannot score counts as missed, so that all scales answer for the same trials.
   One with a margin under other_word_cap comes first, unless it gives up over a fifth of the best
   recall: a policy that accepts nothing has the widest margin of all.
   Recalls that differ only by rounding tie; the plainer policy then wins. #}
{% macro best_policy(operating_points) %}
    select scale, scope, target_far
    from (
        select *, max(recall * scored_share) over () as best_recall
        from {{ operating_points }}
        where is_qualified
    ) as qualified
    order by
        (has_margin and {{ cutline.at_most('0.8 * best_recall', 'recall * scored_share') }}) desc,
        round(recall * scored_share, 12) desc,
        target_far asc,
        scope = 'common' desc,
        scale = 'raw' desc,
        scale = 'tnorm' desc,
        scale = 'top3_znorm' desc
    limit 1
{% endmacro %}
