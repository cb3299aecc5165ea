{{ config(materialized='ephemeral') }}

{% set percent = cutline.percent_text %}

with points as (
    select
        *,
        scale || ', ' || scope || ', target ' || {{ percent('target_far') }} as policy_name
    from {{ ref('verification__operating_points') }}
),

chosen as (
    select * from points
    where is_chosen
),

nearest as (
    select * from points
    where far_at_cap_percentile is not null
    order by repeats_within_cap desc, far_at_cap_percentile asc, policy_name asc
    limit 1
),

saturation as (
    select
        max(target_far) as highest_target,
        count(*) as n_fits,
        count(*) filter (where repeat = 0) as n_final_fits
    from {{ ref('verification__thresholds') }}
    where is_saturated and word = fitted_on and (scope = 'common' or word <> '(all)')
)

select
    'no_policy' as topic,
    'No policy is chosen: ' || case
        when nearest.scale is null
            then 'there is too little data to measure false accepts on held-out accounts.'
        when nearest.is_within_cap then 'recall cannot be measured without positives in dev.'
        else
            'none keeps ' || {{ percent('nearest.cap_percentile') }}
            || ' of held-out accounts within the cap of ' || {{ percent('nearest.far_cap') }}
            || ' in 90% of repeats. The nearest (' || nearest.policy_name || ') does in '
            || {{ cutline.text('nearest.repeats_within_cap') }}
            || ' of ' || {{ cutline.text('nearest.repeats') }} || ', with a FAR of '
            || {{ percent('nearest.far_at_cap_percentile') }}
            || ' at that percentile. Add a lower value to target_fars, or pin a policy.'
    end as message
from {{ ref('int_verification__design') }} as design
left join nearest on true
where design.has_input and not exists (select 1 from chosen)
union all
select
    'pinned_policy' as topic,
    'The pinned policy (' || policy_name || ') is within the cap in '
    || {{ cutline.text('repeats_within_cap') }} || ' of '
    || {{ cutline.counted('repeats', 'repeat') }} || ', so the choice rule would not allow it.'
        as message
from chosen
where not is_within_cap
union all
select
    'zero_recall' as topic,
    'The chosen policy (' || policy_name || ') accepts no held-out positive.' as message
from chosen
where recall = 0
union all
select
    'saturated' as topic,
    'tnorm is saturated in ' || {{ cutline.counted('n_fits', 'fit') }} || ' ('
    || {{ cutline.text('n_final_fits') }} || ' on all of dev), at targets up to '
    || {{ percent('highest_target') }} || ': more than the target share of non_speech beats its '
    || 'whole cohort, so the threshold accepts nothing. Use a larger cohort, or top3_znorm.'
        as message
from saturation
where n_fits > 0
