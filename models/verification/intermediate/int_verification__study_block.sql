{{ config(materialized='ephemeral') }}

with clips as (
    select
        usable.clip_id,
        accounts.account_index,
        clip_groups.group_index,
        usable.kind,
        scored.scores,
        coalesce(words.word_index, -1) as word_index,
        case
            when usable.kind = 'non_speech' and usable.split = 'dev'
                then {{ cutline.seeded_order('cohort', ['usable.clip_id']) }}
            else -1
        end as cohort_order
    from {{ ref('int_verification__clips') }} as usable
    inner join {{ ref('int_verification__accounts') }} as accounts
        on usable.account_id = accounts.account_id
    inner join {{ ref('int_verification__clip_groups') }} as clip_groups
        on
            usable.account_id = clip_groups.account_id
            and usable.split = clip_groups.split
            and usable.kind = clip_groups.kind
            and (usable.kind = 'non_speech' or usable.word = clip_groups.word)
    left join {{ ref('int_verification__words') }} as words on clip_groups.word = words.word
    left join {{ ref('int_verification__clip_scores') }} as scored
        on usable.clip_id = scored.clip_id
    where usable.kind <> 'reference'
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
    ) as refs,
    (
        select array_agg(distinct policies.scale)
        from {{ ref('int_verification__policies') }} as policies
    ) as scales
from clip_block
cross join order_block
