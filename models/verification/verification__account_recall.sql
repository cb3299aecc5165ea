with own_references as (
    select
        account_id,
        case when grouping(word) = 1 then '(all)' else word end as reported_word,
        count(*) as n_references
    from {{ ref('int_verification__references') }}
    where word in (select words.word from {{ ref('int_verification__words') }} as words)
    group by account_id, rollup(word)
),

recalls as (
    select
        rates.split,
        rates.word,
        accounts.account_alias,
        {{ cutline.ratio('rates.n_accepted', 'rates.n_trials') }} as recall,
        rates.n_clips as n_positives,
        case when not design.has_trials then coalesce(own_references.n_references, 0) end
            as n_own_references
    from {{ ref('int_verification__chosen_rates') }} as rates
    inner join {{ ref('verification__accounts') }} as accounts
        on rates.account_id = accounts.account_id
    cross join {{ ref('int_verification__design') }} as design
    left join own_references
        on
            rates.account_id = own_references.account_id
            and rates.word = own_references.reported_word
    where rates.trial_kind = 'positive'
),

ranked as (
    select
        *,
        row_number() over (
            partition by split, word
            order by
                round(recall, 12) desc, n_positives desc, n_own_references desc nulls last,
                account_alias asc
        ) as recall_rank
    from recalls
)

select
    split,
    word,
    account_alias,
    recall_rank,
    recall,
    n_positives,
    n_own_references
from ranked
