with queries as (
    select
        account_id,
        split,
        kind,
        case when kind <> 'non_speech' then word end as word,
        false as is_trial
    from {{ ref('int_verification__clips') }}
    union all
    select
        account_id,
        split,
        kind,
        word,
        true as is_trial
    from {{ ref('stg_verification__trials') }}
)

select
    account_id,
    split,
    kind,
    word,
    is_trial,
    count(*) as n_clips,
    cast(row_number() over (order by account_id, kind, word nulls first, split) as bigint)
        as group_index
from queries
group by account_id, split, kind, word, is_trial
