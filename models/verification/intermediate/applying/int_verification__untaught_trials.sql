{{ config(materialized='view') }}

select * from {{ ref('int_verification__refitted_trials') }}
union all
-- The other scales learn nothing from other words, so to them every word is untaught.
select
    binned.scale,
    binned.fit_index,
    binned.group_index,
    binned.word,
    binned.threshold_index,
    binned.score,
    binned.n_trials
from {{ ref('int_verification__clip_trials_binned') }} as binned
inner join {{ ref('int_verification__clip_groups') }} as spoken
    on binned.group_index = spoken.group_index
where
    binned.repeat = 1
    and binned.trial_kind = 'other_word'
    and spoken.kind = 'mimic'
    and binned.scale <> 'top3_contrast'
