select * from {{ ref('int_verification__data_notes') }}
union all
select * from {{ ref('int_verification__policy_notes') }}
union all
select * from {{ ref('int_verification__evidence_notes') }}
