-- Events with no account share one row, and count as clusters of their own through the squares.
select
    model,
    split,
    account_id,
    count(is_positive) as n_labelled,
    sum(case when is_positive then weight else 0 end) as positives,
    sum(case when not is_positive then weight else 0 end) as negatives,
    sum(case when is_positive then weight * weight else 0 end) as positive_squares,
    sum(case when not is_positive then weight * weight else 0 end) as negative_squares,
    coalesce(bool_or(is_unknown), false) as has_unknown
from {{ ref('int_classifier__events') }}
where split <> 'new'
group by model, split, account_id
