-- The chosen policy's figures for an account are the same in every table.
with outcomes as (
    select outcomes.*
    from {{ ref('verification__account_outcomes') }} as outcomes
    inner join {{ ref('verification__operating_points') }} as points
        using (scale, scope, target_far)
    where points.is_chosen
),

out_of_range as (
    -- Where repeats differ in their trials the weights differ too, but not the range.
    select accounts.account_id
    from {{ ref('verification__accounts') }} as accounts
    inner join outcomes on accounts.account_id = outcomes.account_id
    group by accounts.account_id, accounts.far, accounts.recall
    having
        not coalesce(
            accounts.far between min(outcomes.far) - 1e-9 and max(outcomes.far) + 1e-9,
            accounts.far is null and count(outcomes.far) = 0
        )
        or not coalesce(
            accounts.recall between min(outcomes.recall) - 1e-9 and max(outcomes.recall) + 1e-9,
            accounts.recall is null and count(outcomes.recall) = 0
        )
),

recalls as (
    select * from {{ ref('verification__accounts') }}
    where recall is not null
),

account_recall as (
    select * from {{ ref('verification__account_recall') }}
    where word = '(all)'
),

sizes as (
    select
        split,
        count(*) as n_accounts,
        sum(positive_clips) as n_positives,
        sum(non_speech_clips) as n_non_speech
    from {{ ref('verification__accounts') }}
    where split <> 'new'
    group by split
),

splits as (
    select * from {{ ref('verification__splits') }}
),

spread as (
    select
        split,
        word,
        percentile_cont(0.5) within group (order by recall) as recall_median,
        percentile_cont(0.75) within group (order by recall) as recall_p75,
        count(case when recall = 0 then 1 end) as accounts_at_zero
    from {{ ref('verification__account_recall') }}
    group by split, word
),

recall_spread as (
    select * from {{ ref('verification__recall_spread') }}
)

select 'account_recall' as relation
from ({{ cutline.differing(
    'recalls', 'account_recall', ['account_alias'],
    ['recall']
) }}) as differences
union all
select 'splits' as relation
from ({{ cutline.differing(
    'sizes', 'splits', ['split'],
    ['n_accounts', 'n_positives', 'n_non_speech']
) }}) as differences
union all
select 'recall_spread' as relation
from ({{ cutline.differing(
    'spread', 'recall_spread', ['split', 'word'],
    ['recall_median', 'recall_p75', 'accounts_at_zero']
) }}) as differences
union all
select 'account_outcomes' as relation from out_of_range
