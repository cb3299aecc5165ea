{% set is_over = 'not ' ~ cutline.at_most('far', cutline.setting('far_cap')) %}

select
    scale,
    scope,
    target_far,
    account_id,
    non_speech_clips,
    avg(far) as far_mean,
    count(*) filter (where {{ is_over }}) as repeats_over_cap
from {{ ref('verification__account_outcomes') }}
where is_counted
group by scale, scope, target_far, account_id, non_speech_clips
having 10 * count(*) filter (where {{ is_over }}) >= 7 * count(*)
