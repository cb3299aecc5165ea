with cuts as (
    select * from {{ ref('int_classifier__cuts') }}
    where cut > -{{ cutline.infinity() }} and {{ cutline.setting('policies') }} is null
),

supplied as ({{ cutline.supplied_policies() }}),

-- With amounts the two cuts apply to different keys, so neither has to be the lower.
pairs as (
    select
        reviews.sample_id,
        reviews.cut as review_threshold,
        blocks.cut as block_threshold,
        reviews.cut as review_cut,
        blocks.cut as block_cut,
        0 as place
    from cuts as reviews
    inner join cuts as blocks on reviews.sample_id = blocks.sample_id
    where
        reviews.action = 'review' and blocks.action = 'block'
        and case
            when {{ cutline.setting('ranks_by_amount') }}
                then blocks.is_paired or reviews.cut = {{ cutline.infinity() }}
            else reviews.cut = blocks.cut or (blocks.is_paired and reviews.cut < blocks.cut)
        end
    union all
    select
        samples.sample_id,
        supplied.review_threshold,
        supplied.block_threshold,
        supplied.review_cut,
        supplied.block_cut,
        supplied.place
    from {{ ref('int_classifier__samples') }} as samples
    cross join supplied
),

factors as ({{ cutline.values_of([0.5, 1.0, 1.5, 2.0, 4.0], 'capacity_factor', 'double') }})

-- The final choice is also tried at other capacities, to show what more reviews would buy.
select
    pairs.*,
    factors.capacity_factor
from pairs
inner join {{ ref('int_classifier__samples') }} as samples on pairs.sample_id = samples.sample_id
cross join factors
where
    factors.capacity_factor = 1
    or (samples.fold = 0 and {{ cutline.setting('review_capacity') }} is not null)
