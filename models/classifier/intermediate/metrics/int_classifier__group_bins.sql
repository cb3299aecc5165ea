with sums as ({{ cutline.bin_totals(ref('int_classifier__events'), cutline.group_keys()) }})

select
    group_id,
    bin,
    cast(sum(n_events) as bigint) as n_events,
    bool_and(is_probability) as is_probability,
    bool_and(is_labelled) as is_labelled,
    sum(total_weight) as total_weight,
    sum(total_predicted) as total_predicted,
    sum(total_observed) as total_observed,
    sum(total_squared_error) as total_squared_error,
    sum(total_log_loss) as total_log_loss
from ({{ cutline.in_groups('sums', ref('int_classifier__memberships')) }}) as bins
group by group_id, bin
