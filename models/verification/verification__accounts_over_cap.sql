{% set is_over = 'far is not null and not ' ~ cutline.at_most('far', cutline.setting('far_cap')) %}

with over_cap as (
    select
        scale,
        scope,
        target_far,
        account_id,
        non_speech_clips,
        avg(far) as far_mean,
        count(*) filter (where {{ is_over }}) as repeats_over_cap
    from {{ ref('verification__account_outcomes') }}
    where is_counted
    group by scale, scope, target_far, account_id, non_speech_clips
    having 10 * count(*) filter (where {{ is_over }}) >= 7 * count(*)
)

select
    over_cap.*,
    {{ cutline.letters_of('accounts.alias_number') }} as account_alias
from over_cap
inner join {{ ref('int_verification__accounts') }} as accounts
    on over_cap.account_id = accounts.account_id
