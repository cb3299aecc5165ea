-- Accounts are merged first, since each row then meets every policy.
with trials as (
    select
        scale,
        fit_index,
        repeat,
        word,
        threshold_index,
        trial_kind,
        score,
        sum(n_trials) as n_trials
    from {{ ref('int_verification__held_out_trials') }}
    where repeat > 0
    group by all
),

judged as ({{ cutline.judged_trials('trials', ref('int_verification__thresholds_fitted')) }}),

by_word as (
    select
        scale,
        scope,
        target_far,
        repeat,
        word,
        trial_kind,
        sum(n_trials) as n_trials,
        sum(n_accepted) as n_accepted
    from judged
    group by all
),

by_repeat as (
    select
        scale,
        scope,
        target_far,
        repeat,
        trial_kind,
        case when grouping(word) = 1 then '(all)' else word end as reported_word,
        sum(n_trials) as n_trials,
        sum(n_accepted) as n_accepted
    from by_word
    group by scale, scope, target_far, repeat, trial_kind, rollup(word)
)

select
    by_repeat.scale,
    by_repeat.scope,
    by_repeat.target_far,
    by_repeat.reported_word as word,
    by_repeat.trial_kind,
    coalesce(bool_or(words.is_main_word), false) as is_main_word,
    avg({{ cutline.ratio('by_repeat.n_trials', 'design.set_seeds') }}) as n_trials,
    avg({{ cutline.ratio('by_repeat.n_accepted', 'design.set_seeds') }}) as n_accepted,
    avg({{ cutline.ratio('by_repeat.n_accepted', 'by_repeat.n_trials') }}) as accept_rate
from by_repeat
cross join {{ ref('int_verification__design') }} as design
left join {{ ref('int_verification__words') }} as words on by_repeat.reported_word = words.word
-- Trials that name no word have the total alone.
where by_repeat.reported_word is not null
group by all
