with evidence as (
    select * from {{ ref('int_classifier__results') }}
)

select
    status,
    {{ cutline.note('result', 'model', cutline.place_text('split'), 'recall', 'chosen_recall') }}
from evidence
where result is not null
union all
select
    checks.status,
    {{ cutline.note(
        "concat(case when checks.split = 'new' then 'new_rows' else 'limit' end, '_', "
        "checks.status, '.', case when checks.estimate is null then 'unknown_' "
        "when checks.status = 'unconfirmed' and checks.setting = 'min_recall' "
        "and checks.estimate < checks.limit_value then 'short_' else '' end, "
        "checks.setting)",
        'checks.model',
        cutline.place_text('checks.split'),
        'checks.estimate',
        'checks.limit_value',
        'checks.estimate',
    ) }}
from {{ ref('classifier__limit_checks') }} as checks
inner join evidence on checks.model = evidence.model
inner join {{ ref('int_classifier__run_loads') }} as loads
    on checks.model = loads.model and checks.split = loads.split
inner join {{ ref('int_classifier__run_loads') }} as quoted
    on evidence.model = quoted.model and evidence.split = quoted.split
where
    (checks.status = 'unconfirmed' and checks.split = evidence.split and evidence.is_held_out)
    -- New rows without a time, in a study that has them, may be of any number of days.
    or (checks.status = 'broken' and loads.is_dated = quoted.is_dated)
union all
select
    'unconfirmed' as status,
    {{ cutline.note("'partial_traffic'", 'model') }}
from {{ ref('int_classifier__partial_traffic') }}
union all
select * from {{ ref('int_classifier__advice') }}
