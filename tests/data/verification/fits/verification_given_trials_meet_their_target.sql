-- The first fold's strictest common threshold, tried on the user's trials as they were given.
with fitted as (
    select * from {{ ref('verification__thresholds') }}
    where repeat = 1 and fold = 1 and scope = 'common'
    order by target_far, scale
    limit 1
),

accounts as (
    select avg(case when trials.score >= fitted.threshold then 1e0 else 0e0 end) as far
    from {{ ref('stg_verification__trials') }} as trials
    inner join {{ ref('verification__folds') }} as folds on trials.account_id = folds.account_id
    cross join fitted
    where trials.kind = 'non_speech' and folds.repeat = 1 and folds.fold <> 1
    group by trials.account_id
    having count(*) >= {{ cutline.setting('min_non_speech_clips') }}
),

recounted as (select avg(far) as far from accounts)

select fitted.threshold
from fitted
cross join recounted
where abs(recounted.far - fitted.calibration_far) > 1e-9
