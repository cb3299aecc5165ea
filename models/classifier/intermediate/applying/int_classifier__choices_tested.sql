with tested as (
    select * from {{ ref('int_classifier__choices') }}
    where split = 'test'
),

measured as (
    {{ cutline.judged_policies(
        'tested',
        ref('int_classifier__policy_splits'),
        ref('int_classifier__flagged'),
        ref('int_classifier__daily_flagged'),
        ref('int_classifier__capacity_edges')
    ) }}
)

select * from measured
