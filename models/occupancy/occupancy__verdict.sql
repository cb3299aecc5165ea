with chosen as (
    select * from {{ ref('int_occupancy__models_ranked') }}
    where is_recommended
),

overall as (
    select * from {{ ref('int_occupancy__cohorts_gated') }}
    where not is_label and cohort = '(all)'
),

dates as (
    select
        count(*) as n_dates_read,
        min(service_date) as first_date,
        max(service_date) as last_date
    from {{ ref('int_occupancy__dates_numbered') }}
    where not is_tomorrow
),

polled as (
    select
        {{ cutline.service_date('min(observed_at)') }} as first_date,
        {{ cutline.service_date('max(observed_at)') }} as last_date
    from {{ ref('stg_occupancy__polls') }}
),

leads as (
    select
        max(case when verdict = 'live' then lead_s end) as max_lead_s,
        count(
            case
                when verdict = 'timetable' and lead_s = {{ cutline.setting('forecast_lead_s') }}
                    then 1
            end
        ) = 0 as uses_bus
    from {{ ref('occupancy__reading_comparisons') }}
    where cohort = '(all)' and model = 'live' and baseline = 'timetable'
),

flagged as (
    select
        *,
        row_number() over (order by n_routes desc, topic asc) as place
    from {{ ref('int_occupancy__routes_flagged') }}
),

decided as (
    select
        chosen.model,
        chosen.brier,
        chosen.base_brier,
        leads.max_lead_s,
        leads.uses_bus,
        overall.gate,
        overall.n_events,
        overall.n_positives,
        overall.n_dates,
        cast(coalesce(dates.first_date, polled.first_date) as string) as first_date,
        cast(coalesce(dates.last_date, polled.last_date) as string) as last_date,
        flagged.route_names,
        case
            when dates.n_dates_read = 0 then 'no_readings'
            when dates.n_dates_read = 1 then 'one_date'
            when chosen.model is null then 'nothing_judged'
            when not overall.names_winner then 'too_little_data'
            when chosen.model = 'base_rate' then 'nothing_helps'
            when not chosen.beats_base_rate then 'no_clear_gain'
            when flagged.topic = 'route_worse' then 'routes_worse'
            when flagged.topic = 'blank_when_full' then 'too_hopeful'
            when flagged.topic is not null then 'routes_lost'
            else 'holds'
        end as finding
    from dates
    cross join polled
    cross join leads
    left join chosen on true
    left join overall on true
    left join flagged on flagged.place = 1
),

finding as (
    select
        {{ cutline.note(
            "concat('verdict_', finding)", subject='model', detail='route_names', estimate='brier',
            limit_value='base_brier', n_affected='n_dates'
        ) }}
    from decided
),

worded as (
    {{ cutline.worded_notes('finding', ref('occupancy_sentences')) }}
)

select
    case
        when decided.model is null then 'no_decision'
        when decided.finding = 'holds' then 'holds'
        when decided.finding = 'nothing_helps' then 'broken'
        else 'unconfirmed'
    end as status,
    worded.message as reason,
    decided.model,
    {{ cutline.setting('forecast_lead_s') }} as lead_s,
    decided.max_lead_s,
    -- The last digits depend on the threads, and one study should export one policy.
    round(decided.brier, 12) as brier,
    round(decided.base_brier, 12) as base_brier,
    decided.gate,
    decided.n_events,
    decided.n_positives,
    decided.n_dates,
    decided.first_date,
    decided.last_date,
    decided.uses_bus
from decided
cross join worded
