select * from {{ ref('int_verification__account_usage') }}
where in_own_cohort <> 0
