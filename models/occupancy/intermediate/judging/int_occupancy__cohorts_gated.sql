with cohorts as (
    select
        is_label,
        cohort,
        cohort_kind,
        min(case when is_judged then service_date end) as first_date,
        max(case when is_judged then service_date end) as last_date,
        count(distinct case when is_judged then service_date end) as n_dates,
        cast(sum(case when is_judged then n_events end) as bigint) as n_events,
        cast(sum(case when is_judged then n_positives end) as bigint) as n_positives,
        count(distinct case when is_judged and n_positives > 0 then service_date end)
            as n_dates_with_full,
        count(distinct case when not is_after_freeze then service_date end) as n_dates_up_to_freeze,
        count(distinct case when is_after_freeze then service_date end) as n_dates_after_freeze
    from {{ ref('int_occupancy__cohorts_listed') }}
    group by is_label, cohort, cohort_kind
    having bool_or(is_judged)
)

select
    cohorts.*,
    cohorts.n_events - cohorts.n_positives as n_negatives,
    gates.gate,
    gates.names_winner
from cohorts
inner join {{ ref('occupancy_gates') }} as gates
    on
        cohorts.n_dates >= gates.min_dates
        and cohorts.n_events >= gates.min_events
        and cohorts.n_positives >= gates.min_positives
        and cohorts.n_events - cohorts.n_positives >= gates.min_negatives
        and cohorts.n_dates_with_full >= gates.min_dates_with_full
        and cohorts.n_dates_up_to_freeze >= gates.min_dates_up_to_freeze
        and cohorts.n_dates_after_freeze >= gates.min_dates_after_freeze
qualify gates.gate_rank = max(gates.gate_rank) over (partition by cohorts.is_label, cohorts.cohort)
