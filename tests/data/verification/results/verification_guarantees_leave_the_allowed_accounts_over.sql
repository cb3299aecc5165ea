{% set far_cap = cutline.setting('far_cap') %}

with accounts as (
    select
        guarantees.scale,
        max(guarantees.accounts_allowed_over) as n_allowed,
        sum(case when trials.score >= guarantees.far_threshold then trials.n_trials else 0 end)
        > {{ far_cap }} * sum(trials.n_trials) + 1e-9 as is_over,
        sum(
            case
                when {{ cutline.next_up('trials.score') }} >= guarantees.far_threshold
                    then trials.n_trials
                else 0
            end
        ) > {{ far_cap }} * sum(trials.n_trials) + 1e-9 as is_over_one_step_down
    from {{ ref('verification__guarantees') }} as guarantees
    inner join {{ ref('int_verification__first_repeat') }} as trials
        on guarantees.scale = trials.scale
    where trials.trial_kind = 'non_speech' and guarantees.far_threshold is not null
    group by guarantees.scale, trials.account_id
)

select scale
from accounts
group by scale
having
    not coalesce(
        max(n_allowed) between count(case when is_over then 1 end)
        and count(case when is_over_one_step_down then 1 end) - 1,
        false
    )
union all
select guarantees.scale
from {{ ref('verification__guarantees') }} as guarantees
inner join {{ ref('int_verification__first_repeat') }} as trials on guarantees.scale = trials.scale
where trials.trial_kind = 'positive' and guarantees.threshold is not null
group by guarantees.scale
having
    not coalesce(
        abs(
            max(guarantees.recall) * sum(trials.n_trials)
            - sum(case when trials.score >= guarantees.threshold then trials.n_trials else 0 end)
        ) < 0.01,
        false
    )
union all
select policies.scale
from {{ ref('int_verification__policies') }} as policies
left join {{ ref('verification__guarantees') }} as guarantees on policies.scale = guarantees.scale
where guarantees.scale is null
union all
select guarantees.scale
from {{ ref('verification__guarantees') }} as guarantees
left join {{ ref('verification__operating_points') }} as points
    on
        guarantees.scale = points.scale
        and points.scope = 'common'
        and points.is_within_other_word_cap
where guarantees.threshold is not null
group by guarantees.scale, guarantees.threshold, guarantees.far_threshold
having
    not coalesce(guarantees.threshold >= guarantees.far_threshold, false)
    or count(points.scale) = 0
