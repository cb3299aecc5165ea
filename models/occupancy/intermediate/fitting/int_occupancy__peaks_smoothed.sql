with counted as (
    select
        date_number,
        is_weekend,
        {{ cutline.slot('minute_of_day') }} as slot,
        count(*) as n_readings,
        count(case when is_full then 1 end) as n_full
    from {{ ref('int_occupancy__targets_described') }}
    where lead_s = {{ cutline.setting('forecast_lead_s') }}
    group by all
),

slots as (
    select {{ cutline.unpack(cutline.integers_below('288')) }} as slot
),

dates as (
    select * from {{ ref('int_occupancy__network_counted') }}
),

-- A triangular window of six slots to either side, round the clock.
spread as (
    select
        dates.service_date,
        counted.is_weekend,
        (counted.slot + steps.slot + 282) % 288 as slot,
        counted.n_readings * (7 - abs(steps.slot - 6)) as n_readings,
        counted.n_full * (7 - abs(steps.slot - 6)) as n_full
    from counted
    inner join dates on counted.date_number = dates.date_number
    inner join slots as steps on steps.slot <= 12
    union all
    select
        dates.service_date,
        day_types.is_weekend,
        slots.slot,
        0 as n_readings,
        0 as n_full
    from dates
    cross join slots
    cross join (values (false), (true)) as day_types (is_weekend)
)

select
    dates.date_number,
    dates.service_date,
    dates.network_rate,
    earlier.is_weekend,
    earlier.trained_through,
    cast(earlier.slot as int) as slot,
    {{ cutline.logit(
        cutline.shrunk('earlier.n_full / 7', 'earlier.n_readings / 7', 'dates.network_rate', '3')
    ) }} - {{ cutline.logit('dates.network_rate') }} as peak_log_odds
from (
    {{ cutline.earlier_totals('spread', ['is_weekend', 'slot'], ['n_readings', 'n_full']) }}
) as earlier
inner join dates on earlier.service_date = dates.service_date
