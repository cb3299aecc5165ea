with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
),

candidates as (
    select
        splits.model,
        candidates.review_cut,
        candidates.block_cut
    from {{ ref('int_classifier__candidates') }} as candidates
    inner join splits on candidates.split_id = splits.split_id
),

cuts as (
    select
        model,
        review_cut as cut
    from candidates
    union
    select
        model,
        block_cut as cut
    from candidates
    union
    select
        model,
        -{{ cutline.infinity() }} as cut
    from candidates
)

select
    splits.split_id,
    cuts.cut,
    lead(cuts.cut, 1, {{ cutline.infinity() }})
        over (partition by splits.split_id order by cuts.cut)
        as next_cut
from splits
inner join cuts on splits.model = cuts.model
