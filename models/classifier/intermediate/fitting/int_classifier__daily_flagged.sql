{% set measures = cutline.policy_measures() %}

with totals as (
    select * from {{ ref('int_classifier__level_totals') }}
    -- Without a capacity no day differs from another, and this table is not needed.
    where day_number is not null and {{ cutline.setting('review_capacity') }} is not null
),

days as (
    select distinct
        split_id,
        day_number
    from totals
),

flagged as (
    select
        days.split_id,
        days.day_number,
        {%- for measure in measures %}
            sum(coalesce(totals.{{ measure }}, 0)) over from_top as {{ measure }},
        {%- endfor %}
        levels.cut
    from days
    inner join {{ ref('int_classifier__levels') }} as levels on days.split_id = levels.split_id
    left join totals
        on
            days.split_id = totals.split_id
            and days.day_number = totals.day_number
            and levels.cut = totals.cut
    window from_top as (
        partition by days.split_id, days.day_number
        order by levels.cut desc rows unbounded preceding
    )
)

select
    *,
    sum(arrivals) over (
        partition by split_id, cut order by day_number rows unbounded preceding
    ) as arrivals_to_date
from flagged
