{{ config(materialized='view') }}

with named as (
    select
        account_id,
        max(split) as own_split,
        bool_and(kind = 'reference') as has_only_references,
        bool_or(max(split) = 'dev') over () as is_dev_named
    from {{ cutline.input('clips') }}
    where kind <> 'new'
    group by account_id
),

-- Where dev is named, references that come alone and with no split only enrol their account. As
-- dev they would be lent to others, and move every threshold.
accounts as (
    select
        account_id,
        coalesce(own_split, case when has_only_references and is_dev_named then 'new' end)
            as account_split
    from named
)

select
    clip_id,
    account_id,
    kind,
    word,
    coalesce(split, account_split, 'dev') as split,
    path,
    start_s,
    end_s,
    features,
    source_file,
    source_row,
    -- How a message names this clip. A table in a catalog has no row numbers.
    concat_ws(
        ', ', source_file, 'row ' || {{ cutline.text('source_row') }}, 'clip "' || clip_id || '"'
    ) as origin
from {{ cutline.input('clips') }}
left join accounts using (account_id)
