-- The steps of `metric_differences` are stored one by one. Spark copies a CTE wherever it is read,
-- and as one statement their plan outgrows the driver's memory.
with unaligned as (
    select * from {{ ref('int_classifier__compared_events') }}
    where split in (
        select splits.split from {{ ref('int_classifier__splits_aligned') }} as splits
        where not splits.is_aligned
    )
)

select *
from ({{ cutline.common_events('unaligned', ['split'], ['event_id', 'segment']) }}) as events
