with by_repeat as (
    select
        scale,
        scope,
        target_far,
        repeat,
        trial_kind,
        case when grouping(word) = 1 then '(all)' else word end as reported_word,
        sum(n_trials) as n_trials,
        sum(n_accepted) as n_accepted
    from {{ ref('int_verification__accepts_by_word') }}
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
