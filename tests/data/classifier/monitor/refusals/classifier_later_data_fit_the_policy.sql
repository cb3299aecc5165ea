with own as (
    select
        count(*) as n_rows,
        count(*) - count(amount) as n_without_amount
    from {{ ref('int_classifier__monitor_rows') }}
),

frozen as (
    select
        max(model) as model,
        count(review_priority) > 0 and max(miss_per_amount) > 0 as needs_amount
    from {{ ref('frozen_classifier__thresholds') }}
),

problems as (
    select
        case
            when own.n_rows = 0 and frozen.model = '(all)'
                then 'predictions has several models, and the policy names none. Keep its one only.'
            when own.n_rows = 0
                then concat('predictions has no row of the frozen model "', frozen.model, '".')
            when frozen.needs_amount and own.n_without_amount > 0
                then concat(
                    'predictions: amount is missing in ',
                    {{ cutline.counted('own.n_without_amount', 'row') }},
                    ', and the policy needs it to decide.'
                )
        end as message
    from own
    cross join frozen
)

select message from problems
where message is not null
