with notes as (
    select * from {{ ref('int_verification__data_notes') }}
    union all
    select * from {{ ref('int_verification__policy_notes') }}
    union all
    select {{ cutline.note("'no_policy'", detail='reason') }}
    from {{ ref('verification__verdict') }}
    where
        status = 'no_decision'
        and (select design.has_input from {{ ref('int_verification__design') }} as design)
    union all
    select
        topic,
        subject,
        detail,
        estimate,
        limit_value,
        n_affected,
        n_total
    from {{ ref('int_verification__status_reasons') }}
    where status <> 'holds'
)

{{ cutline.worded_notes('notes', ref('verification_sentences')) }}
