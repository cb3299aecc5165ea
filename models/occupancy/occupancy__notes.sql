with overall as (
    select * from {{ ref('occupancy__gates') }}
    where cohort = '(all)'
),

comparable as (
    select * from {{ ref('occupancy_gates') }}
    where gate = 'comparable'
),

totals as (
    select
        (select sum(n_polls) from {{ ref('occupancy__poll_outcomes') }}) as n_polls,
        (select count(*) from overall) > 0 as is_evaluated,
        count(*) as n_dates,
        count(case when not is_after_freeze then 1 end) as n_up_to_freeze,
        count(case when is_after_freeze then 1 end) as n_after_freeze
    from {{ ref('int_occupancy__dates_numbered') }}
    where not is_tomorrow
),

losses as (
    select
        outcome,
        n_polls as n_lost
    from {{ ref('occupancy__poll_outcomes') }}
    where outcome in ('conflicting', 'unknown_state')
    union all
    select
        outcome,
        n_pairs as n_lost
    from {{ ref('occupancy__pair_outcomes') }}
    where outcome = 'unknown_stop'
)

select
    'no_evidence' as topic,
    concat(
        'None of the ', n_polls, ' polls shows a bus passing a boarding stop with known seats, ',
        'so there are no cells. See occupancy__poll_outcomes and occupancy__pair_outcomes.'
    ) as message
from totals
where n_polls > 0 and n_dates = 0
union all
select
    'one_date' as topic,
    'The evidence covers one date. The cells are fitted, but evaluation needs two dates.' as message
from totals
where n_dates = 1
union all
select
    'no_point_labels' as topic,
    concat(
        'No date to be judged has a point label, so no model is evaluated. A point label needs ',
        'two polls one stop apart, within point_gap_s. Poll more often, or raise that setting.'
    ) as message
from totals
where n_dates > 1 and not is_evaluated
union all
select
    'one_class' as topic,
    concat(
        case when n_positives = 0 then 'None' else 'Each' end, ' of the ', n_events,
        ' judged labels is full, so ROC AUC and average precision are undefined.'
    ) as message
from overall
where n_positives = 0 or n_negatives = 0
union all
select
    'gate' as topic,
    concat(
        'The gate is ', overall.gate, ', so no winner is named. The judged labels, against what ',
        'a comparison needs: dates ', overall.n_dates, ' of ', comparable.min_dates,
        ', labels ', overall.n_events, ' of ', comparable.min_events,
        ', full ', overall.n_positives, ' of ', comparable.min_positives,
        ', not full ', overall.n_negatives, ' of ', comparable.min_negatives,
        ', dates with a full ', overall.n_dates_with_full,
        ' of ', comparable.min_dates_with_full, '.'
    ) as message
from overall
cross join comparable
where not overall.names_winner
union all
select
    'frozen_on' as topic,
    concat(
        'There are ', totals.n_up_to_freeze, ' dates up to frozen_on and ', totals.n_after_freeze,
        ' after it; the final gate needs ', gates.min_dates_up_to_freeze, ' and ',
        gates.min_dates_after_freeze, '. Dates are judged from ', overall.first_date, ' on.'
    ) as message
from totals
cross join overall
cross join {{ ref('occupancy_gates') }} as gates
where gates.gate = 'final' and totals.n_up_to_freeze + totals.n_after_freeze > 0
union all
select
    'intervals_hurt' as topic,
    concat(
        'Intervals make the forecast worse: Brier is ', cast(estimate as decimal(5, 4)),
        ' with them and ', cast(baseline_estimate as decimal(5, 4)), ' without. ',
        'Prefer p_full_point_only to p_full in occupancy__cells.'
    ) as message
from {{ ref('occupancy__comparisons') }}
where
    model = 'interval_weighted' and verdict = 'point_only' and cohort = '(all)' and metric = 'brier'
union all
select
    'zero_may_be_blank' as topic,
    concat(
        'No bus is ever full, and ', n_pairs, ' pairs end with unknown seats. ',
        'Check that the collector does not save 0 seats as blank.'
    ) as message
from {{ ref('occupancy__pair_outcomes') }}
where
    outcome = 'seats_unknown'
    and (select sum(n_full) from {{ ref('int_occupancy__evidence_counted') }}) = 0
union all
select
    outcome as topic,
    case outcome
        when 'conflicting' then 'Polls dropped for giving one vehicle two readings at one instant: '
        when 'unknown_state' then 'Polls dropped because their state is unknown: '
        else 'Pairs left out for passing a stop that the stop list lacks: '
    end || {{ cutline.text('n_lost') }} || '.' as message
from losses
