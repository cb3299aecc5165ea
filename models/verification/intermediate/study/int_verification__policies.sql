{% set design = ref('int_verification__design') %}

with scales as (
    select named.scale
    from ({{ cutline.setting_rows('scales', 'scale') }}) as named
    cross join {{ design }} as design
    where
        not design.has_trials
        and case when named.scale = 'top3_contrast' then design.can_contrast else design.can_fit end
    union all
    select 'raw' as scale from {{ design }}
    where has_trials and can_fit
),

scopes as (
    select 'common' as scope
    union all
    select 'per_word' as scope from {{ design }}
    where n_main_words > 0
),

targets as ({{ cutline.setting_rows('target_fars', 'target_far') }})

select
    scales.scale,
    scopes.scope,
    targets.target_far,
    cast(row_number() over (order by scales.scale, scopes.scope, targets.target_far) as int)
        as policy_number,
    coalesce(
        scales.scale = {{ cutline.setting('policy.scale') }}
        and scopes.scope = {{ cutline.setting('policy.scope') }}
        and targets.target_far = {{ cutline.setting('policy.target_far') }},
        false
    ) as is_pinned
from scales
cross join scopes
cross join targets
