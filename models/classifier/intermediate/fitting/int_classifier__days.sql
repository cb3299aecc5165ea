{% set n_folds = cutline.backtest_folds() %}

-- A day on which the input has no row is not a day of free capacity, so it has no row here.
with totals as (
    select
        model,
        split,
        {{ cutline.day_key('event_at') }} as day_key,
        cast(min(event_at) as date) as day,
        sum(arrivals) as arrivals,
        sum(case when is_immature then 0 else arrivals end) as judged
    from {{ ref('int_classifier__events') }}
    group by all
),

-- Splits that share a date each hold a part of its traffic.
shared as (
    select
        *,
        case
            when day is null then arrivals
            else sum(arrivals) over (partition by model, day_key)
        end as traffic,
        sum(judged) over (partition by model, split order by day_key) - judged as judged_before,
        sum(judged) over (partition by model, split) as all_judged,
        sum(sign(judged)) over (partition by model, split) as n_judged_days
    from totals
    where arrivals > 0
)

select
    splits.split_id,
    shared.day_key,
    shared.day,
    shared.arrivals,
    shared.traffic,
    case
        when splits.has_backtest and shared.n_judged_days >= {{ 2 * n_folds }}
            then least(
                {{ cutline.floor_int(n_folds ~ ' * judged_before / all_judged + 1e-9') }} + 1,
                {{ n_folds }}
            )
    end as forward_fold
from shared
inner join {{ ref('int_classifier__policy_splits') }} as splits
    on shared.model = splits.model and shared.split = splits.split
