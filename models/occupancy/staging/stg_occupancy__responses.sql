{{ config(materialized='view') }}

select
    outcome,
    n_responses
from {{ cutline.input('feed_responses') }}
