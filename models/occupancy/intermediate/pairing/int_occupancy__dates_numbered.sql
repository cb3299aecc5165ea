{% set frozen_on = 'cast(' ~ cutline.setting('frozen_on') ~ ' as date)' %}

with observed as (
    select distinct service_date from {{ ref('int_occupancy__pairs_counted') }}
    where is_reading
),

-- Forecasting one date past the data gives every table its fit on all dates, by the same SQL.
dates as (
    select
        service_date,
        false as is_tomorrow
    from observed
    union all
    select
        max(service_date) + 1 as service_date,
        true as is_tomorrow
    from observed
    having count(*) > 0
),

holidays as (
    {{ cutline.setting_rows('holidays', 'holiday') }}
),

numbered as (
    select
        dates.service_date,
        dates.is_tomorrow,
        cast(row_number() over (order by dates.service_date) as int) as date_number,
        {{ cutline.is_weekend('dates.service_date') }}
        or holidays.holiday is not null as is_weekend,
        dates.service_date > {{ frozen_on }} as is_after_freeze
    from dates
    left join holidays on dates.service_date = holidays.holiday
),

-- Once there are enough dates on both sides of the freeze, only those after it are judged.
freeze_met as (
    select
        count(case when not is_after_freeze then 1 end) >= max(min_dates_up_to_freeze)
        and count(case when is_after_freeze then 1 end) >= max(min_dates_after_freeze) as is_met
    from numbered
    cross join {{ ref('occupancy_gates') }}
    where gate = 'final' and not is_tomorrow
)

select
    numbered.*,
    numbered.date_number > 1
    and not numbered.is_tomorrow
    and (not freeze_met.is_met or numbered.is_after_freeze) as is_judged
from numbered
cross join freeze_met
