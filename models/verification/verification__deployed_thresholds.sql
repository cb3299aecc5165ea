-- Distances were negated as they were read. Only a raw score is in the user's own units.
with chosen as (
    select
        points.scale,
        points.scope,
        points.target_far,
        {{ cutline.setting('score_direction') }} = 'lower' and points.scale = 'raw'
        and (
            design.has_trials or exists (select 1 from {{ ref('stg_verification__pair_scores') }})
        ) as is_distance
    from {{ ref('verification__operating_points') }} as points
    cross join {{ ref('int_verification__design') }} as design
    where points.is_chosen
)

select
    fitted.word,
    scale,
    case when chosen.is_distance then '<=' else '>=' end as comparison,
    case when chosen.is_distance then 0 - fitted.threshold else fitted.threshold end as threshold
from {{ ref('verification__thresholds') }} as fitted
inner join chosen using (scale, scope, target_far)
where fitted.repeat = 0
-- On top3_contrast a word may take the lower of the two common fits, and so differ from (all).
qualify
    fitted.word = fitted.fitted_on
    or fitted.threshold <> max(case when fitted.word = '(all)' then fitted.threshold end) over ()
