with rates as (
    select
        account_id,
        {{ cutline.accept_rate("trial_kind = 'positive'") }} as recall,
        {{ cutline.accept_rate("trial_kind = 'non_speech'") }} as far,
        {{ cutline.accept_rate("trial_kind = 'other_word'") }} as other_word_far
    from {{ ref('int_verification__chosen_rates') }}
    where word = '(all)'
    group by account_id
)

select
    accounts.account_id,
    {{ cutline.letters_of('accounts.alias_number') }} as account_alias,
    accounts.split,
    accounts.positive_clips,
    accounts.non_speech_clips,
    accounts.is_counted,
    rates.recall,
    rates.far,
    rates.other_word_far,
    case
        when accounts.is_counted and rates.far is not null
            then not {{ cutline.at_most('rates.far', cutline.setting('far_cap')) }}
    end as is_over_cap
from {{ ref('int_verification__accounts') }} as accounts
left join rates on accounts.account_id = rates.account_id
