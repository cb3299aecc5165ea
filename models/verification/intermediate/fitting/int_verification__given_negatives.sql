with negatives as (
    select
        accounts.account_index,
        trials.score,
        coalesce(words.threshold_index, -1) as threshold_index
    from {{ ref('stg_verification__trials') }} as trials
    inner join {{ ref('int_verification__accounts') }} as accounts
        on trials.account_id = accounts.account_id
    left join {{ ref('int_verification__words') }} as words on trials.word = words.word
    where trials.kind = 'non_speech' and accounts.split = 'dev' and accounts.is_counted
),

slotted as (
    select
        account_index,
        score,
        -1 as threshold_index
    from negatives
    union all
    select * from negatives
    where threshold_index >= 0
),

sizes as (
    select
        threshold_index,
        account_index,
        count(*) as n_trials,
        sqrt(sum(count(*)) over (partition by threshold_index)) / 3 as step_size
    from slotted
    group by threshold_index, account_index
)

-- Steps of the ranking spare each fit a sort of all the scores.
select
    threshold_index,
    account_index,
    slotted.score,
    {{ cutline.ratio(1, 'sizes.n_trials') }} as weight,
    {{ cutline.floor_int(
        'rank() over (partition by threshold_index order by slotted.score desc) / sizes.step_size'
    ) }} as step
from slotted
inner join sizes using (threshold_index, account_index)
