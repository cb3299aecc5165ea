-- No threshold tells apart two scores that lie below them all, or above them all.
with reach as (
    select
        min(threshold) as lowest,
        max(threshold) as highest
    from {{ ref('int_verification__thresholds_fitted') }}
),

binned as (
    select
        trials.account_id,
        trials.kind,
        trials.word,
        case
            when trials.score < reach.lowest then -{{ cutline.infinity() }}
            else least(trials.score, reach.highest)
        end as score,
        count(*) as n_trials
    from {{ ref('stg_verification__trials') }} as trials
    cross join reach
    group by all
)

select
    binned.account_id,
    clip_groups.group_index,
    binned.word,
    coalesce(words.threshold_index, -1) as threshold_index,
    {{ cutline.trial_kind('binned.kind', 'binned.word', 'binned.word') }} as trial_kind,
    binned.score,
    binned.n_trials
from binned
inner join {{ ref('int_verification__clip_groups') }} as clip_groups
    on
        binned.account_id = clip_groups.account_id
        and binned.kind = clip_groups.kind
        and binned.word is not distinct from clip_groups.word
left join {{ ref('int_verification__words') }} as words on binned.word = words.word
