{{ config(materialized='view') }}

with sampled as (
    select
        samples.sample_id,
        cells.*
    from {{ ref('int_classifier__cells') }} as cells
    inner join {{ ref('int_classifier__samples') }} as samples on cells.split_id = samples.split_id
    where {{ cutline.is_chosen_on('samples', 'cells.fold') }}
),

-- The days' rows and the clusters' are ranked apart, so that a reader of one skips the other.
of_days as (
    select * from sampled
    where day_key is not null
),

of_clusters as (
    select * from sampled
    where day_key is null
)

{{ cutline.with_ranking_keys('of_days', ref('int_classifier__risks')) }}
union all
{{ cutline.with_ranking_keys('of_clusters', ref('int_classifier__risks')) }}
