with chosen as (
    select * from {{ ref('classifier__policies') }}
    where is_chosen and split <> 'test'
)

select tested.*
from {{ ref('classifier__policies') }} as tested
left join chosen on tested.model = chosen.model
where
    tested.split = 'test'
    and (
        tested.is_chosen <> (chosen.model is not null)
        or tested.review_threshold <> chosen.review_threshold
        or tested.block_threshold <> chosen.block_threshold
    )
