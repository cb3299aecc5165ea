-- One pass over the input, so that checks and notes need not each make their own. Rows are first
-- told apart by kind, which is quicker than a filter on each sum.
with kinds as (
    select
        model,
        split,
        segment,
        action,
        own_weight > 0 as has_weight,
        is_positive,
        is_immature,
        count(*) as n,
        count(amount) as n_amounts,
        count(given_weight) as n_weights,
        count(event_id) as n_event_ids,
        count(content_id) as n_content_ids,
        count(labelled_at < event_at) as n_delays,
        count_if(labelled_at < event_at) as n_early,
        sum(own_weight) as weight,
        min(event_at) as earliest,
        max(event_at) as latest,
        min(score) as lowest,
        max(score) as highest
    from {{ ref('int_classifier__rows') }}
    group by all
)

select
    model,
    split,
    segment,
    action,
    {%- for name, count, condition in [
        ('n_rows', 'n', 'true'),
        ('n_zero_weight', 'n', 'weight = 0'),
        ('n_labelled', 'n', 'has_weight and is_positive is not null'),
        ('n_positives', 'n', 'has_weight and is_positive'),
        ('n_unlabelled', 'n', 'has_weight and is_positive is null and not is_immature'),
        ('n_immature', 'n', 'has_weight and is_immature'),
        ('n_without_amount', 'n - n_amounts', 'true'),
        ('n_weighted', 'n_weights', 'true'),
        ('n_with_event_id', 'n_event_ids', 'true'),
        ('n_with_content_id', 'n_content_ids', 'true'),
        ('n_with_delay', 'n_delays', 'true'),
        ('n_labelled_early', 'n_early', 'true'),
    ] %}
        cast(coalesce(sum({{ count }}) filter (where {{ condition }}), 0) as bigint) as {{ name }},
    {%- endfor %}
    sum(weight) filter (where not is_positive) as negative_weights,
    min(lowest) filter (where has_weight and is_positive) as lowest_positive,
    max(highest) filter (where has_weight and not is_positive) as highest_negative,
    min(earliest) filter (where has_weight) as first_event_at,
    max(latest) filter (where has_weight) as last_event_at,
    min(lowest) filter (where has_weight) as min_score,
    max(highest) filter (where has_weight) as max_score
from kinds
group by model, split, segment, action
