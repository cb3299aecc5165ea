with rates as (
    select
        split,
        sum(case when trial_kind = 'positive' then accept_rate end) as recall,
        sum(case when trial_kind = 'non_speech' then accept_rate end) as far,
        sum(case when trial_kind = 'other_word' then accept_rate end) as other_word_far
    from {{ ref('verification__metrics') }}
    where word = '(all)'
    group by split
),

facts as (
    select
        (select count(*) from {{ ref('verification__verdict') }}) as n_verdicts,
        (
            select count(*) from {{ ref('verification__operating_points') }}
            where is_chosen
        ) as n_chosen,
        (
            select max(threshold) from {{ ref('verification__deployed_thresholds') }}
            where word = '(all)'
        ) as threshold,
        (
            select {{ cutline.worst_status('status') }} from {{ ref('verification__limit_checks') }}
            where split = 'test'
        ) as on_test,
        has_input
    from {{ ref('int_verification__design') }}
)

select verdict.status
from facts
left join {{ ref('verification__verdict') }} as verdict on true
left join rates on verdict.split = rates.split
left join {{ ref('verification__untaught_words') }} as untaught on untaught.untaught_word = '(all)'
left join {{ ref('verification__notes') }} as notes on verdict.reason = notes.message
where not coalesce(
    facts.n_verdicts = 1
    and facts.n_chosen = case when verdict.status = 'no_decision' then 0 else 1 end
    and verdict.threshold is not distinct from facts.threshold
    and verdict.recall is not distinct from rates.recall
    and verdict.far is not distinct from rates.far
    and verdict.other_word_far is not distinct from rates.other_word_far
    and round(verdict.untaught_word_far, 9) is not distinct from round(untaught.accept_rate, 9)
    and (verdict.status <> 'holds' or facts.on_test = 'holds')
    and (verdict.status = 'broken' or facts.on_test is distinct from 'broken')
    and (
        verdict.status = 'holds' or not facts.has_input
        or notes.topic in (verdict.topic, 'no_policy')
    ),
    false
)
