with trials as (
    -- Distances were negated as they were read, and the thresholds are in the user's units.
    select
        account_id,
        word,
        {{ cutline.trial_kind('kind', 'word', 'word') }} as trial_kind,
        {{ cutline.text('null') }} as clip_id,
        case when {{ cutline.setting('score_direction') }} = 'lower' then -score else score end
            as score
    from {{ ref('stg_verification__trials') }}
    union all
    select
        account_id,
        word,
        trial_kind,
        clip_id,
        score
    from {{ ref('int_verification__monitor_scores') }}
    where score is not null
),

thresholds as (
    select * from {{ ref('frozen_verification__deployed_thresholds') }}
),

judged as (
    select
        trials.*,
        case
            when common.comparison = '<='
                then trials.score <= coalesce(own.threshold, common.threshold)
            else trials.score >= coalesce(own.threshold, common.threshold)
        end as is_accepted
    from trials
    inner join thresholds as common on common.word = '(all)'
    left join thresholds as own on trials.word = own.word
)

select
    judged.account_id,
    judged.trial_kind,
    case when grouping(judged.word) = 1 then '(all)' else judged.word end as word,
    count(distinct judged.clip_id) + count(*) - count(judged.clip_id) as n_clips,
    count(*) as n_trials,
    count(case when judged.is_accepted then 1 end) as n_accepted
from judged
group by judged.account_id, judged.trial_kind, rollup(judged.word)
