{% set clips = ref('stg_verification__clips') %}

with checked as (
    select
        source_file,
        source_row,
        origin || case
            when kind = 'new' and word is null
                then ': word is blank; a new clip needs the word that it is judged against.'
            when
                path is null and features is null
                and not exists (select 1 from {{ ref('stg_verification__pair_scores') }})
                then
                    ': it has neither a path nor features. Give one, or add a pair_scores input.'
        end as problem
    from {{ clips }}
)

{{ cutline.first_problem('checked') }}
