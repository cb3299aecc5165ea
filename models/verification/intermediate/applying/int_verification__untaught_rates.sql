with judged as (
    {{ cutline.judged_trials(
        ref('int_verification__untaught_trials'), ref('int_verification__thresholds_fitted')
    ) }}
)

select
    judged.scale,
    judged.scope,
    judged.target_far,
    {{ cutline.ratio('sum(judged.n_accepted)', 'sum(judged.n_trials)') }} as untaught_word_far,
    {{ cutline.ratio('max(ceilings.recall_percent)', 100) }} as recall_ceiling
from judged
left join {{ ref('int_verification__recall_ceilings') }} as ceilings
    on judged.policy_number = ceilings.policy_number
group by judged.scale, judged.scope, judged.target_far
