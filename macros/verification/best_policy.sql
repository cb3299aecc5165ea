{# The row with the highest recall among those that qualify, if there is one. A positive that a
   scale cannot score counts as missed, so that all scales answer for the same trials.
   One with a margin under other_word_cap comes first, and then one with a margin under far_cap,
   unless it gives up over a fifth of the best recall: to accept nothing gives the widest margins.
   A saturated one comes last: as deployed it accepts nothing of some word, whatever its folds did.
   Recalls that differ only by rounding tie; the plainer policy then wins. #}
{% macro best_policy(operating_points) %}
    select scale, scope, target_far
    from (
        select *, max(recall * scored_share) over () as best_recall
        from {{ operating_points }}
        where is_qualified
    ) as qualified
    order by
        coalesce(is_saturated, false) asc,
        {%- for flag in ['has_margin', 'has_far_margin'] %}
        ({{ flag }} and {{ cutline.at_most('0.8 * best_recall', 'recall * scored_share') }}) desc,
        {%- endfor %}
        round(recall * scored_share, 12) desc,
        target_far asc,
        scope = 'common' desc,
        scale = 'raw' desc,
        scale = 'tnorm' desc,
        scale = 'top3_znorm' desc
    limit 1
{% endmacro %}
