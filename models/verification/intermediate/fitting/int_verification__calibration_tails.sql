with tails as (
    select {{ cutline.unpack('result.tails') }} as r
    from {{ ref('int_verification__calibration_blocks') }}
)

select
    r.scale,
    r.fit_index,
    r.word_index as threshold_index,
    r.trial_kind,
    nullif(r.counted_in, -1) as account_index,
    r.score,
    r.n_trials,
    r.account_share
from tails
