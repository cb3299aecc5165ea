with targets as (
    select array_agg(distinct target_far) as targets from {{ ref('int_verification__policies') }}
),

-- The deployed fit and the first folds keep their accounts, for the tests to check. Were all fits
-- to, the rows would grow as fits x accounts x targets.
itemised as (
    select array_agg(fit_index) as fits from {{ ref('int_verification__fits') }}
    where repeat <= 1 and fold <= 5 and untaught_word is null
)

select
    {{ cutline.no_broadcast('study_block') }}
    cutline_calibrate_clips(
        targets.targets, itemised.fits, {{ cutline.study_arguments() }}
    ) as result
from {{ ref('int_verification__fit_blocks') }} as fit_blocks
cross join {{ ref('int_verification__study_block') }} as study_block
cross join targets
cross join itemised
