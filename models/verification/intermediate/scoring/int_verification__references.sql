select
    cast(row_number() over (order by clip_id) - 1 as bigint) as reference_index,
    clip_id as reference_id,
    account_id,
    word,
    split
from {{ ref('int_verification__clips') }}
where kind = 'reference'
