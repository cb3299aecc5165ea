with used as (
    select distinct
        pairs.clip_id,
        refs.reference_id,
        pairs.score
    from {{ ref('int_verification__sampled_pairs') }} as pairs
    inner join {{ ref('int_verification__references') }} as refs
        on pairs.reference_index = refs.reference_index
    where pairs.role = 'query'
),

clips as (select distinct clip_id from used),

-- An inner join, which lets the engine pick these clips before it lays out their pairs.
published as (
    select pairs.*
    from {{ ref('verification__pair_scores') }} as pairs
    inner join clips on pairs.clip_id = clips.clip_id
)

select used.*
from used
left join published using (clip_id, reference_id)
where used.score is distinct from published.score
