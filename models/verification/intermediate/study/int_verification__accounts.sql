with counts as (
    select
        clip_groups.account_id,
        -- New clips await a decision: they put their account in no split.
        coalesce(max(clip_groups.split) filter (where clip_groups.kind <> 'new'), 'new') as split,
        sum(case when clip_groups.kind = 'non_speech' then clip_groups.n_clips else 0 end)
            as non_speech_clips,
        sum(
            case
                when clip_groups.kind = 'mimic' and (clip_groups.is_trial or words.word is not null)
                    then clip_groups.n_clips
                else 0
            end
        ) as positive_clips
    from {{ ref('int_verification__clip_groups') }} as clip_groups
    left join {{ ref('int_verification__words') }} as words on clip_groups.word = words.word
    group by clip_groups.account_id
)

select
    account_id,
    split,
    cast(non_speech_clips as bigint) as non_speech_clips,
    cast(positive_clips as bigint) as positive_clips,
    non_speech_clips >= {{ cutline.setting('min_non_speech_clips') }} as is_counted,
    positive_clips >= {{ cutline.setting('min_positive_clips') }} as has_enough_positives,
    cast(row_number() over (order by account_id) - 1 as bigint) as account_index,
    -- Dev comes first, so that adding test accounts or new clips renames none of its accounts.
    row_number() over (
        order by
            case split when 'dev' then 1 when 'test' then 2 else 3 end,
            {{ cutline.seeded_order('alias', ['account_id']) }}
    ) as alias_number
from counts
