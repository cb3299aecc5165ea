with overall as (
    select * from {{ ref('int_occupancy__cohorts_gated') }}
    where cohort = '(all)' and not is_label
),

totals as (
    select
        (select sum(n_polls) from {{ ref('occupancy__poll_outcomes') }}) as n_polls,
        (select count(*) from {{ ref('occupancy__cells') }}) as n_cells,
        (select count(*) from {{ ref('occupancy__gates') }}) as n_point_cohorts,
        count(*) as n_dates,
        count(case when not is_after_freeze then 1 end) as n_up_to_freeze,
        count(case when is_after_freeze then 1 end) as n_after_freeze
    from {{ ref('int_occupancy__dates_numbered') }}
    where not is_tomorrow
),

-- What the judged readings have, against what a comparison needs.
shortfalls as (
    select
        overall.gate,
        concat_ws(
            ', ',
            {% for count, name in {
                'dates': 'dates', 'events': 'readings', 'positives': 'full readings',
                'negatives': 'readings with a seat', 'dates_with_full': 'dates with a full bus'
            }.items() -%}
                case
                    when overall.n_{{ count }} < gates.min_{{ count }}
                        then
                            concat(
                                gates.min_{{ count }},
                                ' {{ name }} (there are ',
                                overall.n_{{ count }},
                                ')'
                            )
                end{{ ',' if not loop.last }}
            {% endfor %}
        ) as short_of
    from overall
    cross join {{ ref('occupancy_gates') }} as gates
    where gates.gate = 'comparable' and not overall.names_winner
),

comparisons as (
    select * from {{ ref('occupancy__reading_comparisons') }}
    where cohort = '(all)' and verdict = baseline
),

notes as (
    select
        {{ cutline.note("'no_evidence'", n_total='n_polls') }}
    from totals
    where n_polls > 0 and n_cells = 0
    union all
    select
        {{ cutline.note("'one_date'") }}
    from totals
    where n_dates = 1
    union all
    select
        {{ cutline.note("'no_point_labels'") }}
    from totals
    where n_dates > 1 and n_point_cohorts = 0
    union all
    select
        {{ cutline.note("'one_class'", n_affected='n_positives', n_total='n_events') }}
    from overall
    where n_positives = 0 or n_negatives = 0
    union all
    select
        {{ cutline.note("'gate'", subject='gate', detail='short_of') }}
    from shortfalls
    union all
    select
        {{ cutline.note(
            "'frozen_on'", detail='first_date', n_affected='n_after_freeze',
            n_total='n_up_to_freeze'
        ) }}
    from totals
    cross join overall
    where totals.n_up_to_freeze + totals.n_after_freeze > 0
    union all
    select
        {{ cutline.note("'intervals_hurt'", estimate='estimate', limit_value='baseline_estimate') }}
    from comparisons
    where model = 'interval_weighted' and baseline = 'point_only'
    union all
    select
        {{ cutline.note("'bus_hurts'", estimate='min(lead_s)') }}
    from comparisons
    -- Enough dates make even a trifle clear, so it must surely cost 1% of the Brier score.
    where model = 'live' and baseline = 'timetable' and ci_lower > 0.01e0 * baseline_estimate
    having count(*) > 0
    union all
    select
        {{ cutline.note(
            'topic', subject='worst_route', detail='route_names', estimate='estimate',
            n_affected='n_routes'
        ) }}
    from {{ ref('int_occupancy__routes_flagged') }}
    union all
    select * from {{ ref('int_occupancy__input_notes') }}
)

{{ cutline.worded_notes('notes', ref('occupancy_sentences')) }}
