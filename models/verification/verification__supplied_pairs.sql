with clips as (
    select * from {{ ref('int_verification__clips_judged') }}
),

pairs as (
    select
        case
            when queries.kind = 'reference' then 'between_references'
            when queries.exclusion is not null then 'excluded_clip'
            when refs.exclusion is not null then 'excluded_reference'
            else 'kept'
        end as outcome
    from {{ ref('stg_verification__pair_scores') }} as pairs
    inner join clips as queries on pairs.clip_id = queries.clip_id
    inner join clips as refs on pairs.reference_id = refs.clip_id
)

select
    outcome,
    count(*) as n_pairs
from pairs
group by outcome
