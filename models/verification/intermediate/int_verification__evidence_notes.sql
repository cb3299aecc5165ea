{{ config(materialized='ephemeral') }}

{% set percent = cutline.percent_text %}

with chosen as (
    select
        points.far_cap,
        design.n_test_accounts,
        coalesce(metrics.n_clips, 0) as n_clips,
        metrics.ci_upper
    from {{ ref('verification__operating_points') }} as points
    cross join {{ ref('int_verification__design') }} as design
    left join {{ ref('verification__metrics') }} as metrics
        on metrics.split = 'test' and metrics.word = '(all)' and metrics.trial_kind = 'non_speech'
    where points.is_chosen
)

select
    'no_test' as topic,
    'There is no test account. The held-out figures also chose the policy, so they may flatter it.'
        as message
from chosen
where n_test_accounts = 0
union all
select
    'cap_unconfirmed' as topic,
    'The test accounts do not confirm the cap of ' || {{ percent('far_cap') }} || ': with '
    || {{ cutline.counted('n_clips', 'non_speech clip') }} || ', their FAR could be as high as '
    || {{ percent('coalesce(ci_upper, 1)') }} || '.' as message
from chosen
where n_test_accounts > 0 and coalesce(ci_upper, 1) > far_cap
union all
select
    'no_guarantee' as topic,
    'A guarantee on ' || scale || ' needs ' || {{ cutline.counted('accounts_needed', 'account') }}
    || ' with held-out trials of at least {{ cutline.setting("min_non_speech_clips") }} '
    || 'non_speech clips each: ' || {{ cutline.text('accounts_short') }} || ' more.' as message
from {{ ref('verification__guarantees') }}
where threshold is null
union all
select
    'saturated_guarantee' as topic,
    'The guaranteed tnorm threshold is above 1, so it accepts nothing.' as message
from {{ ref('verification__guarantees') }}
where scale = 'tnorm' and threshold > 1
