with reasons as (
    select * from {{ ref('int_verification__status_reasons') }}
    union all
    select
        0 as precedence,
        'no_decision' as status,
        *
    from {{ ref('int_verification__no_policy_reasons') }}
),

weightiest as (
    select * from reasons
    order by precedence asc, subject desc nulls last, topic asc
    limit 1
),

worded as ({{ cutline.worded_notes('weightiest', ref('verification_sentences')) }}),

totals as (
    select
        split,
        max(accept_rate) filter (where trial_kind = 'positive') as recall,
        max(accept_rate) filter (where trial_kind = 'non_speech') as far,
        max(accept_rate) filter (where trial_kind = 'other_word') as other_word_far
    from {{ ref('verification__metrics') }}
    where word = '(all)'
    group by split
),

evidence as (
    select * from totals
    order by recall is null asc, split desc
    limit 1
)

select
    weightiest.status,
    worded.message as reason,
    chosen.scale,
    chosen.scope,
    chosen.target_far,
    deployed.comparison,
    deployed.threshold,
    evidence.split,
    evidence.recall,
    evidence.far,
    evidence.other_word_far,
    chosen.untaught_word_far,
    weightiest.topic
from weightiest
cross join worded
left join {{ ref('verification__operating_points') }} as chosen on chosen.is_chosen
left join {{ ref('verification__deployed_thresholds') }} as deployed on deployed.word = '(all)'
left join evidence on true
