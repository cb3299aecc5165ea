-- A number stands for the three text keys, which makes sorting millions of events much cheaper.
with strata as (
    select * from {{ ref('int_classifier__strata') }}
    where n_labelled + n_unlabelled > 0
),

segments_and_totals as (
    select
        model,
        split,
        segment,
        bool_or(is_unknown_in_segment) as has_unknown
    from strata
    where segment <> '(all)'
    group by model, split, segment
    union all
    select
        model,
        split,
        '(all)' as segment,
        bool_or(is_unknown) as has_unknown
    from strata
    group by model, split
)

select
    *,
    cast(row_number() over (order by model, split, segment) as int) as group_id
from segments_and_totals
