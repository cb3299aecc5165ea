with verdict as (
    select * from {{ ref('classifier__verdict') }}
),

given as (select count(*) as n_rows from {{ ref('int_classifier__rows_counted') }}),

checks as (
    select checks.status
    from {{ ref('classifier__limit_checks') }} as checks
    inner join verdict on checks.model = verdict.model and checks.split = verdict.split
)

select 'one row' as broken_rule
from verdict
-- Under dbt's --empty every relation reads as empty, even a seed.
having count(*) <> 1 and (select count(*) from {{ ref('classifier_sentences') }}) > 0
union all
select 'the status of its model' as broken_rule
from verdict
left join {{ ref('classifier__models') }} as models on verdict.model = models.model
where
    verdict.status is distinct from coalesce(models.status, 'no_decision')
    or verdict.recall is distinct from models.recall
    or verdict.reason is null
union all
select 'no better than its limits' as broken_rule
from verdict
cross join checks
where
    (checks.status = 'broken' and verdict.status <> 'broken')
    or (checks.status <> 'holds' and verdict.status = 'holds')
union all
select 'thresholds just when they may be deployed' as broken_rule
from verdict
left join {{ ref('classifier__thresholds') }} as thresholds
    on
        verdict.model = thresholds.model
        and thresholds.segment = '(all)'
        and verdict.status in ('holds', 'unconfirmed')
where
    verdict.review_threshold is distinct from thresholds.review_threshold
    or verdict.block_threshold is distinct from thresholds.block_threshold
union all
select 'every finding is a note' as broken_rule
from {{ ref('int_classifier__findings') }}
where
    status <> 'holds' and split_part(topic, '.', 1) not in (
        select notes.topic from {{ ref('classifier__notes') }} as notes
        where notes.message is not null
    )
union all
select 'every check is made' as broken_rule
from (select count(status) as n_checks from {{ ref('classifier__audit') }}) as made
cross join given
where n_checks <> 7 and n_rows > 0
