with refs as (
    select
        reference_id,
        reference_index,
        count(*) over () as n_references
    from {{ ref('int_verification__references') }}
),

pairs as (
    select
        pairs.clip_id,
        pairs.score,
        refs.reference_index,
        refs.n_references
    from {{ ref('stg_verification__pair_scores') }} as pairs
    inner join {{ ref('int_verification__clips') }} as clips on pairs.clip_id = clips.clip_id
    inner join refs on pairs.reference_id = refs.reference_id
    where clips.kind <> 'reference'
)

select
    clip_id,
    cutline_align_scores({{ cutline.pack(['reference_index', 'score']) }}, max(n_references))
        as scores
from pairs
group by clip_id
