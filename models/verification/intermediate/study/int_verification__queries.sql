select
    usable.clip_id,
    accounts.account_index,
    clip_groups.group_index,
    usable.kind,
    coalesce(said.word_index, -1) as word_index,
    case
        when usable.kind in ('non_speech', 'mimic') and usable.split = 'dev'
            then {{ cutline.seeded_order('cohort', ['usable.clip_id']) }}
        else -1
    end as cohort_order
from {{ ref('int_verification__clips') }} as usable
inner join {{ ref('int_verification__accounts') }} as accounts
    on usable.account_id = accounts.account_id
inner join {{ ref('int_verification__clip_groups') }} as clip_groups
    on
        usable.account_id = clip_groups.account_id
        and usable.split = clip_groups.split
        and usable.kind = clip_groups.kind
        and (usable.kind = 'non_speech' or usable.word = clip_groups.word)
left join {{ ref('int_verification__vocabulary') }} as said on clip_groups.word = said.word
where usable.kind <> 'reference'
