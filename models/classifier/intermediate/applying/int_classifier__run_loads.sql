with runs as (
    select
        run_id,
        model,
        split,
        split_id,
        is_held_out,
        sum(power(2, fold)) as folds
    from {{ ref('int_classifier__runs') }}
    group by run_id, model, split, split_id, is_held_out
),

splits as (
    select
        split_id,
        negative_weight
    from {{ ref('int_classifier__policy_splits') }}
),

week as (
    select avg(capacity) as capacity
    from ({{ cutline.setting_rows('week_capacity', 'capacity') }}) as capacities
),

days as (
    select
        {%- for name, load in {'load': 'arrived', 'excess': 'arrived - capacity'}.items() %}
            sum({{ load }}) over (partition by run_id order by day_key rows 6 preceding)
            - 7 * avg({{ load }}) over (partition by run_id) as week_{{ name }},
        {%- endfor %}
        *
    from {{ ref('int_classifier__run_queue') }}
),

loads as (
    select
        run_id,
        count(*) as n_days,
        count(day) = count(*) as is_dated,
        avg(traffic) as traffic_per_day,
        sum(queued) as queued_arrivals,
        avg(arrived) as reviews_per_day,
        coalesce(var_samp(arrived), 0) as daily_variance,
        {{ cutline.lasting_variance('arrived', 'week_load') }} as load_variance,
        {{ cutline.lasting_variance('arrived - capacity', 'week_excess') }} as excess_variance,
        avg(overflowed) as overflow_per_day,
        max(wait_days) as max_wait_days
    from days
    group by run_id
)

select * from runs
inner join loads using (run_id)
inner join splits using (split_id)
cross join week
