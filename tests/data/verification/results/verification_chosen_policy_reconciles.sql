-- The chosen policy's rates and thresholds are the same in every table.
with chosen as (
    select * from {{ ref('verification__operating_points') }}
    where is_chosen
),

confusion as (
    select counted.*
    from {{ ref('verification__confusion') }} as counted
    inner join chosen using (scale, scope, target_far)
),

metrics as (
    select * from {{ ref('verification__metrics') }}
    where split = 'held_out'
),

limited as (
    select
        split,
        accept_rate as estimate
    from {{ ref('verification__metrics') }}
    where
        word = '(all)' and trial_kind = 'other_word'
        and {{ cutline.setting('other_word_cap') }} < 1
    union all
    select
        case when split = 'dev' then 'held_out' else split end || ' accounts' as split,
        avg(case when is_over_cap then 1e0 when not is_over_cap then 0e0 end) as estimate
    from {{ ref('verification__accounts') }}
    where split <> 'new' and exists (select 1 from chosen)
    group by all
),

limit_checks as (
    select
        split || case when setting = 'far_cap' then ' accounts' else '' end as split,
        estimate
    from {{ ref('verification__limit_checks') }}
    where setting = 'far_cap' or n_accounts > 0
),

fitted as (
    select
        fits.word,
        abs(fits.threshold) as threshold
    from {{ ref('verification__thresholds') }} as fits
    inner join chosen using (scale, scope, target_far)
    where fits.repeat = 0
),

deployed_thresholds as (
    select
        fitted.word,
        abs(coalesce(own.threshold, common.threshold)) as threshold
    from fitted
    left join {{ ref('verification__deployed_thresholds') }} as own on fitted.word = own.word
    left join {{ ref('verification__deployed_thresholds') }} as common on common.word = '(all)'
)

select 'metrics' as relation
from ({{ cutline.differing(
    'confusion', 'metrics', ['word', 'trial_kind'],
    ['accept_rate', 'n_trials', 'n_accepted']
) }}) as differences
union all
select 'limit_checks' as relation
from ({{ cutline.differing(
    'limited', 'limit_checks', ['split'],
    ['estimate']
) }}) as differences
union all
select 'deployed_thresholds' as relation
from ({{ cutline.differing(
    'fitted', 'deployed_thresholds', ['word'],
    ['threshold']
) }}) as differences
