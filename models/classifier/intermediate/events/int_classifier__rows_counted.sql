-- One pass over the input, so that checks and notes need not each make their own.
with predictions as (
    select
        *,
        coalesce(given_weight, 1) as own_weight
    from {{ ref('stg_classifier__predictions') }}
)

select
    model,
    split,
    segment,
    action,
    count(*) as n_rows,
    count(*) filter (where own_weight = 0) as n_zero_weight,
    count(is_positive) filter (where own_weight > 0) as n_labelled,
    count(*) filter (where own_weight > 0 and is_positive) as n_positives,
    count(*) filter (where own_weight > 0 and is_positive is null) as n_unlabelled,
    count(given_weight) as n_weighted,
    count(event_id) as n_with_event_id,
    count(content_id) as n_with_content_id,
    count(event_at) filter (where labelled_at is not null) as n_with_delay,
    count(*) filter (where labelled_at < event_at) as n_labelled_early,
    min(event_at) filter (where own_weight > 0) as first_event_at,
    max(event_at) filter (where own_weight > 0) as last_event_at,
    min(score) filter (where own_weight > 0) as min_score,
    max(score) filter (where own_weight > 0) as max_score
from predictions
group by model, split, segment, action
