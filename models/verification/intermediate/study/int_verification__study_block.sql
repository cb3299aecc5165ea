{{ config(materialized='ephemeral') }}

with clips as (
    select
        queries.*,
        scored.scores
    from {{ ref('int_verification__queries') }} as queries
    left join {{ ref('int_verification__clip_scores') }} as scored
        on queries.clip_id = scored.clip_id
),

refs as (
    select
        cast(listed.reference_index as bigint) as reference_index,
        listed.reference_id,
        accounts.account_index
    from {{ ref('int_verification__references') }} as listed
    inner join {{ ref('int_verification__accounts') }} as accounts
        on listed.account_id = accounts.account_id
),

clip_block as (
    select
        {{ cutline.pack([
            'clip_id', 'account_index', 'group_index', 'kind', 'word_index', 'cohort_order', 'scores'
        ]) }} as clips
    from clips
),

order_block as (
    select
        {{ cutline.pack(['word_index', 'account_index', 'set_seed', 'place', 'reference_index']) }}
            as set_orders
    from {{ ref('int_verification__set_orders') }}
)

select
    {{ cutline.no_broadcast('order_block') }}
    clip_block.clips,
    order_block.set_orders,
    (
        select {{ cutline.pack(['reference_index', 'reference_id', 'account_index']) }} from refs
    ) as refs
from clip_block
cross join order_block
