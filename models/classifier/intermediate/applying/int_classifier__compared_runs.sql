select
    loads.*,
    totals.n_events,
    totals.to_a_day,
    coalesce(aligned.has_same_events, false) as has_same_events,
    coalesce(rates.n_events, 0) as n_positives
from {{ ref('int_classifier__run_loads') }} as loads
inner join {{ ref('int_classifier__run_totals') }} as totals
    on loads.run_id = totals.run_id and totals.segment = '(all)'
inner join {{ ref('int_classifier__policy_splits') }} as splits
    on loads.split_id = splits.split_id
left join {{ ref('int_classifier__splits_aligned') }} as aligned on splits.split = aligned.split
left join {{ ref('int_classifier__chosen_rates') }} as rates
    on loads.run_id = rates.run_id and rates.segment = '(all)' and rates.rate = 'recall'
where totals.passed_unknowns + totals.caught_unknowns = 0
