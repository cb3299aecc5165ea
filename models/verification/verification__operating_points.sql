{% set other_word_cap = cutline.setting('other_word_cap') %}
{% set allowed = '(1 - ' ~ cutline.setting('cap_percentile') ~ ')' %}

with final_fits as (
    select
        scale,
        scope,
        target_far,
        max(threshold) filter (where word = '(all)') as threshold,
        bool_or(is_saturated) as is_saturated
    from {{ ref('verification__thresholds') }}
    where repeat = 0
    group by scale, scope, target_far
),

pooled as (
    select
        scale,
        scope,
        target_far,
        max(accept_rate) filter (where trial_kind = 'positive') as recall,
        max(accept_rate) filter (where trial_kind = 'other_word') as other_word_far,
        max(accept_rate) filter (where trial_kind = 'non_speech') as pooled_far,
        max(n_trials) filter (where trial_kind = 'positive') as n_positives
    from {{ ref('verification__confusion') }}
    where word = '(all)'
    group by scale, scope, target_far
),

over_cap as (
    select
        scale,
        scope,
        target_far,
        count(*) as n_over
    from {{ ref('verification__accounts_over_cap') }}
    group by scale, scope, target_far
),

points as (
    select
        scale,
        scope,
        target_far,
        threshold,
        is_saturated,
        far_mean,
        far_min,
        far_p25,
        far_median,
        far_p75,
        far_max,
        far_at_cap_percentile,
        {{ cutline.setting('far_cap') }} as far_cap,
        {{ cutline.setting('cap_percentile') }} as cap_percentile,
        coalesce(repeats, 0) as repeats,
        coalesce(repeats_within_cap, 0) as repeats_within_cap,
        coalesce(10 * repeats_within_cap >= 9 * repeats, false) as is_within_cap,
        coalesce(n_accounts, 0) as n_accounts,
        case when n_accounts > 0 then coalesce(n_over, 0) end as accounts_over_cap,
        {{ cutline.clopper_pearson_upper(
            'coalesce(n_over, 0)', 'coalesce(n_accounts, 0)', cutline.setting('confidence')
        ) }} as share_over_cap_upper,
        recall,
        {{ cutline.ratio('n_positives', 'max(n_positives) over ()') }} as scored_share,
        pooled_far,
        other_word_far,
        untaught_word_far,
        recall_ceiling,
        {{ other_word_cap }} as other_word_cap,
        {{ cutline.at_most('greatest(other_word_far, untaught_word_far, 0)', other_word_cap) }}
            as is_within_other_word_cap,
        -- The bound keeps a few uneven accounts from asking for a rate far under the cap.
        case
            when other_word_far is null or {{ other_word_cap }} = 1 then 0e0
            else least(coalesce(standard_error, 1), {{ other_word_cap }} / 4)
        end as other_word_margin,
        -- The repeats deal the same accounts again, so they say nothing of how others may differ.
        {{ other_word_cap }} = 1 or coalesce({{ cutline.at_most(
            'share_over_cap + ' ~ cutline.share_margin(allowed, 'n_accounts'), allowed
        ) }}, true) as has_far_margin,
        is_pinned
    from {{ ref('int_verification__policies') }}
    left join final_fits using (scale, scope, target_far)
    left join {{ ref('int_verification__far_spread') }} using (scale, scope, target_far)
    left join pooled using (scale, scope, target_far)
    left join {{ ref('int_verification__other_word_errors') }} using (scale, scope, target_far)
    left join {{ ref('int_verification__untaught_rates') }} using (scale, scope, target_far)
    left join over_cap using (scale, scope, target_far)
),

-- With no counted account to hold to the cap, what non_speech there is must meet it when pooled.
judged as (
    select
        *,
        recall is not null and is_within_other_word_cap
        and (
            is_within_cap
            or (repeats = 0 and {{ cutline.at_most('coalesce(pooled_far, 0)', 'far_cap') }})
        ) as is_qualified,
        {{ cutline.at_most('coalesce(other_word_far, 0) + other_word_margin', 'other_word_cap') }}
            as has_margin
    from points
),

best as ({{ cutline.best_policy('judged') }})

select
    points.*,
    points.threshold is not null
    and case
        when {{ cutline.setting('policy.scale') }} is not null then points.is_pinned
        else best.scale is not null
    end as is_chosen
from judged as points
left join best
    on
        points.scale = best.scale
        and points.scope = best.scope
        and points.target_far = best.target_far
