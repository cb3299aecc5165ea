{{ config(materialized='view') }}

select
    account_id,
    split,
    word,
    score,
    case when label then 'mimic' else 'non_speech' end as kind
from {{ cutline.input('trials') }}
