-- One pass over the input, so that checks and notes need not each make their own.
select
    model,
    split,
    segment,
    action,
    count(*) as n_rows,
    count(*) filter (where own_weight = 0) as n_zero_weight,
    count(is_positive) filter (where own_weight > 0) as n_labelled,
    count(*) filter (where own_weight > 0 and is_positive) as n_positives,
    count(*) filter (where own_weight > 0 and is_positive is null and not is_immature)
        as n_unlabelled,
    count(*) filter (where own_weight > 0 and is_immature) as n_immature,
    count(*) - count(amount) as n_without_amount,
    sum(own_weight) filter (where not is_positive) as negative_weights,
    min(score) filter (where own_weight > 0 and is_positive) as lowest_positive,
    max(score) filter (where own_weight > 0 and not is_positive) as highest_negative,
    count(given_weight) as n_weighted,
    count(event_id) as n_with_event_id,
    count(content_id) as n_with_content_id,
    count(event_at) filter (where labelled_at is not null) as n_with_delay,
    count(*) filter (where labelled_at < event_at) as n_labelled_early,
    min(event_at) filter (where own_weight > 0) as first_event_at,
    max(event_at) filter (where own_weight > 0) as last_event_at,
    min(score) filter (where own_weight > 0) as min_score,
    max(score) filter (where own_weight > 0) as max_score
from {{ ref('int_classifier__rows') }}
group by model, split, segment, action
