{% set min_positives = 30 %}

-- Rows of split `new` are not evaluated, so nothing can leak through them.
with counts as (
    select * from {{ ref('int_classifier__rows_counted') }}
    where split <> 'new'
),

splits as (
    select
        model,
        split,
        sum(n_positives) as n_positives,
        sum(n_with_content_id) as n_with_content_id,
        count(*) over (partition by model) > 1 as has_other_split
    from counts
    group by model, split
),

shared_accounts as (
    select
        account_id,
        count(*) > 1 as offends
    from {{ ref('int_classifier__accounts') }}
    where
        account_id is not null and model in (
            select splits.model from splits
            where splits.has_other_split
        )
    group by model, account_id
),

shared_contents as (
    select content_id
    from {{ ref('stg_classifier__predictions') }}
    where content_id is not null and split <> 'new' and coalesce(given_weight, 1) > 0
    group by model, content_id
    having min(split) <> max(split)
),

periods as (
    select
        model,
        max(last_event_at) filter (where split <> 'test') as rest_end,
        min(first_event_at) filter (where split = 'test') as test_start
    from counts
    group by model
),

early_tests as (
    select count(*) as n_events
    from {{ ref('stg_classifier__predictions') }} as predictions
    inner join periods on predictions.model = periods.model
    where
        periods.test_start <= periods.rest_end
        and predictions.split = 'test'
        and predictions.event_at <= periods.rest_end
        and coalesce(predictions.given_weight, 1) > 0
)

select
    'account_in_two_splits' as check_name,
    count(*) as n_checked,
    count(distinct case when offends then account_id end) as n_offending
from shared_accounts
union all
select
    'content_in_two_splits' as check_name,
    sum(n_with_content_id) as n_checked,
    (select count(distinct shared_contents.content_id) from shared_contents) as n_offending
from splits
where has_other_split
union all
select
    'test_not_later' as check_name,
    count(*) as n_checked,
    (select early_tests.n_events from early_tests) as n_offending
from periods
where rest_end is not null and test_start is not null
union all
select
    'few_positives' as check_name,
    count(*) as n_checked,
    count(*) filter (where n_positives < {{ min_positives }}) as n_offending
from splits
union all
select
    'prevalence_differs' as check_name,
    count(*) as n_checked,
    count(*) filter (where differs) as n_offending
from {{ ref('int_classifier__prevalence_gaps') }}
union all
select
    'label_before_event' as check_name,
    sum(n_with_delay) as n_checked,
    sum(n_labelled_early) as n_offending
from counts
union all
select
    'auc_below_half' as check_name,
    count(estimate) as n_checked,
    count(*) filter (where estimate < 0.5 - 1e-9) as n_offending
from {{ ref('classifier__metrics') }}
where metric = 'roc_auc' and segment = '(all)'
