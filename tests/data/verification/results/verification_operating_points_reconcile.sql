-- A policy's row agrees with its accounts, its thresholds and its words.
with by_repeat as (
    select
        scale,
        scope,
        target_far,
        avg(far) as far_mean,
        max(far) as far_max,
        percentile_cont(0.75) within group (order by far) as far_p75
    from {{ ref('verification__account_outcomes') }}
    where is_counted
    group by scale, scope, target_far, repeat
),

accounts as (
    select
        scale,
        scope,
        target_far,
        avg(far_mean) as far_mean,
        avg(far_max) as far_max,
        avg(far_p75) as far_p75
    from by_repeat
    group by scale, scope, target_far
),

over_cap as (
    select
        scale,
        scope,
        target_far,
        count(*) as n_over
    from {{ ref('verification__accounts_over_cap') }}
    group by scale, scope, target_far
),

final_fits as (
    select * from {{ ref('verification__thresholds') }}
    where repeat = 0 and word = '(all)'
),

words as (
    select
        scale,
        scope,
        target_far,
        max(accept_rate) filter (where trial_kind = 'positive') as recall,
        max(accept_rate) filter (where trial_kind = 'other_word') as other_word_far
    from {{ ref('verification__confusion') }}
    where word = '(all)'
    group by scale, scope, target_far
),

expected as (
    select
        scale,
        scope,
        target_far,
        far_mean,
        far_max,
        far_p75,
        threshold,
        recall,
        other_word_far,
        case when far_mean is not null then coalesce(n_over, 0) end as accounts_over_cap
    from {{ ref('int_verification__policies') }}
    left join accounts using (scale, scope, target_far)
    left join over_cap using (scale, scope, target_far)
    left join final_fits using (scale, scope, target_far)
    left join words using (scale, scope, target_far)
),

points as (
    select * from {{ ref('verification__operating_points') }}
)

select 'accounts_over_cap' as relation
from {{ ref('verification__accounts_over_cap') }} as over_cap
inner join {{ ref('verification__account_outcomes') }} as outcomes
    using (scale, scope, target_far, account_id)
group by scale, scope, target_far, account_id
having abs(max(over_cap.far_mean) - avg(outcomes.far)) > 1e-9
union all
select 'points' as relation
from ({{ cutline.differing(
    'expected', 'points', ['scale', 'scope', 'target_far'],
    ['far_mean', 'far_max', 'far_p75', 'threshold', 'recall', 'other_word_far', 'accounts_over_cap']
) }}) as differences
