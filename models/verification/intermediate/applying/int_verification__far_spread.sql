{% set far_cap = cutline.setting('far_cap') %}

with by_repeat as (
    select
        scale,
        scope,
        target_far,
        count(far) as n_accounts,
        avg(far) as far_mean,
        min(far) as far_min,
        percentile_cont(0.25) within group (order by far) as far_p25,
        percentile_cont(0.5) within group (order by far) as far_median,
        percentile_cont(0.75) within group (order by far) as far_p75,
        max(far) as far_max,
        avg(cast(not {{ cutline.at_most('far', far_cap) }} as int)) as share_over_cap,
        percentile_cont({{ cutline.setting('cap_percentile') }}) within group (order by far)
            as far_at_cap_percentile
    from {{ ref('verification__account_outcomes') }}
    where is_counted
    group by scale, scope, target_far, repeat
)

select
    scale,
    scope,
    target_far,
    max(n_accounts) as n_accounts,
    avg(far_mean) as far_mean,
    avg(far_min) as far_min,
    avg(far_p25) as far_p25,
    avg(far_median) as far_median,
    avg(far_p75) as far_p75,
    avg(far_max) as far_max,
    avg(share_over_cap) as share_over_cap,
    avg(far_at_cap_percentile) as far_at_cap_percentile,
    count(*) as repeats,
    count(*) filter (where {{ cutline.at_most('far_at_cap_percentile', far_cap) }})
        as repeats_within_cap
from by_repeat
group by scale, scope, target_far
