with reference_counts as (
    select
        account_id,
        count(*) as n_references
    from {{ ref('int_verification__references') }}
    where word in (select words.word from {{ ref('int_verification__words') }} as words)
    group by account_id
)

select
    accounts.split,
    count(*) as n_accounts,
    count(*) filter (where accounts.is_counted) as n_counted_accounts,
    cast(sum(accounts.positive_clips) as bigint) as n_positives,
    cast(sum(accounts.non_speech_clips) as bigint) as n_non_speech,
    cast(coalesce(sum(reference_counts.n_references), 0) as bigint) as n_references
from {{ ref('int_verification__accounts') }} as accounts
left join reference_counts on accounts.account_id = reference_counts.account_id
where accounts.split <> 'new'
group by accounts.split
