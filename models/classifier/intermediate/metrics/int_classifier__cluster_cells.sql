{{ config(materialized='view') }}

with thresholds as (
    {{ cutline.setting_rows('thresholds', 'threshold') }}
)

select
    bands.group_id,
    thresholds.threshold,
    bands.cluster_id,
    bands.weight_of_each,
    bands.total_weight,
    bands.n_events,
    case
        when bands.highest_cleared >= thresholds.threshold
            then case bands.is_positive when true then 'tp' when false then 'fp' else 'flagged' end
        else case bands.is_positive when true then 'fn' when false then 'tn' else 'passed' end
    end as cell
from {{ ref('int_classifier__score_bands') }} as bands
cross join thresholds
