with given as (
    select
        period,
        count(*) as n_events
    from {{ ref('int_classifier__monitor_rows') }}
    where not lacks_time and not is_of_study and coalesce(given_weight, 1) > 0
    group by period
),

handled as (
    select
        period,
        count(policy_action) as n_events
    from {{ ref('int_classifier__monitor_events') }}
    group by period
)

select period from ({{ cutline.differing('given', 'handled', ['period'], ['n_events']) }}) as lost
union all
select period from {{ ref('classifier__monitor') }}
where measure in ('pass_share', 'review_share', 'block_share')
group by period
having abs(sum(estimate) - 1) > 1e-9
