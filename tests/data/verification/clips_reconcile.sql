-- Every clip of the input is usable, or counted under a reason.
with counts as (
    select
        (select count(*) from {{ ref('stg_verification__clips') }}) as n_input,
        (select count(*) from {{ ref('int_verification__clips') }}) as n_usable,
        (select coalesce(sum(n_clips), 0) from {{ ref('verification__exclusions') }}) as n_excluded
)

select * from counts
where n_input <> n_usable + n_excluded
