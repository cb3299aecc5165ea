with used as (
    select distinct
        pairs.clip_id,
        refs.reference_id,
        pairs.score
    from {{ ref('int_verification__sampled_pairs') }} as pairs
    inner join {{ ref('int_verification__references') }} as refs
        on pairs.reference_index = refs.reference_index
    where pairs.role = 'query'
)

select used.*
from used
left join {{ ref('verification__pair_scores') }} as published using (clip_id, reference_id)
where used.score is distinct from published.score
