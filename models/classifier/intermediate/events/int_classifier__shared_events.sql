-- Without an account, the rows of one event in several segments are resampled together.
select
    model,
    event_id
from {{ ref('stg_classifier__predictions') }}
where account_id is null and event_id is not null and segment <> '(all)'
group by model, event_id
having count(*) > 1
