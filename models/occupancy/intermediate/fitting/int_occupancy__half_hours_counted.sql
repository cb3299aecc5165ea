-- A reading adds nothing here, but needs a row for its date.
with targets as (
    select
        targets.route_number,
        targets.stop_number,
        {{ cutline.half_hour('targets.minute_of_day') }} as half_hour,
        dates.service_date,
        cast(targets.is_label as int) as n_labels,
        cast(targets.is_label and targets.is_full as int) as n_full
    from {{ ref('int_occupancy__targets_termed') }} as targets
    inner join {{ ref('int_occupancy__dates_numbered') }} as dates
        on targets.date_number = dates.date_number
    where targets.lead_s = {{ cutline.setting('forecast_lead_s') }}
)

{{ cutline.earlier_totals(
    'targets', ['route_number', 'stop_number', 'half_hour'], ['n_labels', 'n_full']
) }}
