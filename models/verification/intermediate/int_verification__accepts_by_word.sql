with judged as (
    {{ cutline.judged_trials(
        ref('int_verification__held_out_trials'), ref('int_verification__thresholds_fitted')
    ) }}
)

select
    scale,
    scope,
    target_far,
    repeat,
    word,
    trial_kind,
    cast(sum(n_trials) as bigint) as n_trials,
    cast(sum(n_accepted) as bigint) as n_accepted
from judged
where repeat > 0
group by scale, scope, target_far, repeat, word, trial_kind
