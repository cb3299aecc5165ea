{{ config(materialized='view') }}

select
    model,
    split,
    segment,
    event_id,
    account_id,
    content_id,
    score,
    amount,
    label as is_positive,
    weight as given_weight,
    event_at,
    labelled_at,
    coalesce(action, '(all)') as action
from {{ cutline.input('predictions') }}
