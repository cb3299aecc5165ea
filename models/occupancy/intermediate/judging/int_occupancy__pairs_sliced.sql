{% set models = ['interval_weighted', 'markov', 'timetable', 'live'] %}
{% set kind = ['route_number', 'stop_number', 'step', 'is_long_gap'] | join(', ') %}

with pairs as (
    select
        {{ kind }},
        n_candidates,
        outcome,
        sum(n_pairs) as n_pairs,
        sum(case when ends_full is not null then n_pairs end) as n_ends_known,
        sum(n_pairs * cast(ends_full as int)) as n_ends_full,
        sum(case when starts_full is not null then n_pairs end) as n_starts_known,
        sum(n_pairs * cast(starts_full as int)) as n_starts_full
    from {{ ref('int_occupancy__pairs_counted') }}
    where outcome in ('point', 'interval', 'too_many_stops', 'seats_unknown')
    group by {{ kind }}, n_candidates, outcome
),

readings as (
    select
        {{ kind }},
        {% for model in models -%}
            sum({{ model }}) as {{ model }},
        {% endfor -%}
        sum(n_labels) as n_labels
    from {{ ref('int_occupancy__errors_summed') }}
    where not is_label
    group by {{ kind }}
),

moves as (
    select
        pairs.*,
        {% for model in models -%}
            readings.{{ model }},
        {% endfor -%}
        readings.n_labels
    from pairs
    left join readings
        on
            pairs.route_number = readings.route_number
            and pairs.stop_number = readings.stop_number
            and pairs.step = readings.step
            and pairs.is_long_gap = readings.is_long_gap
            and pairs.outcome != 'seats_unknown'
),

evidence as (
    select * from moves
    where outcome in ('point', 'interval')
)

select
    'all_evidence' as slice,
    *
from evidence
union all
select
    'long_gap' as slice,
    *
from evidence
where is_long_gap
union all
select
    'candidates_' || {{ cutline.text('n_candidates') }} as slice,
    *
from evidence
union all
select
    'near_turnaround' as slice,
    *
from evidence
semi join {{ ref('int_occupancy__stops_numbered') }} as stops
    on
        stops.is_turnaround
        and evidence.route_number = stops.route_number
        and stops.stop_number
        between evidence.stop_number - evidence.step and evidence.stop_number + 1
union all
select
    outcome as slice,
    *
from moves
where outcome in ('too_many_stops', 'seats_unknown')
