{% set tolerated_fall = 0.1 %}

with results as (
    select
        *,
        case
            when not is_candidate then null
            when flags_nothing then 'flags_nothing'
            when not is_held_out then 'in_sample'
            when recall is null then 'unmeasured'
            when
                recall_upper < chosen_recall_lower
                and recall < chosen_recall * {{ 1 - tolerated_fall }}
                then 'recall_fell'
            -- A loss that min_recall forced was known at the choice, and is no failure of it.
            when
                was_chosen_at_a_loss
                and {{ cutline.setting('policies') }} is null
                and not coalesce(extra_cost_upper < 0, false)
                then 'costs_more_than_nothing'
            when extra_cost_lower > 0 then 'worse_than_nothing'
            when not coalesce(extra_cost_upper < 0, false) then 'not_clearly_better'
            when is_separated then 'label_follows_score'
            else 'holds'
        end as result
    from {{ ref('int_classifier__evidence') }}
)

select
    *,
    case
        when result in ('recall_fell', 'worse_than_nothing') then 'broken'
        when result = 'flags_nothing' then 'no_decision'
        when result = 'holds' then 'holds'
        else 'unconfirmed'
    end as status
from results
