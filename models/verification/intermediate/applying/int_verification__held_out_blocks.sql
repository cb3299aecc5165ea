with cuts as (
    select distinct
        fit_index,
        scale,
        threshold_index as word_index,
        threshold
    from {{ ref('int_verification__thresholds_fitted') }}
),

cut_block as (
    select {{ cutline.pack(['fit_index', 'scale', 'word_index', 'threshold']) }} as thresholds
    from cuts
)

select
    {{ cutline.no_broadcast('study_block, cut_block') }}
    cutline_hold_out_clips(
        cut_block.thresholds, {{ cutline.setting('far_cap') }}, {{ cutline.study_arguments() }}
    ) as result
from {{ ref('int_verification__fit_blocks') }} as fit_blocks
cross join {{ ref('int_verification__study_block') }} as study_block
cross join cut_block
