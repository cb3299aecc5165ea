select *
from {{ ref('int_verification__calibration_tails') }}
where account_index is not null
qualify
    abs(
        n_trials - account_share * sum(n_trials)
            over (partition by scale, fit_index, threshold_index, trial_kind, account_index)
    ) > 1e-9 * n_trials
