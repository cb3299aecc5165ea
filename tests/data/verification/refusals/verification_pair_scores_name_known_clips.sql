{% set clips = ref('stg_verification__clips') %}

with checked as (
    select
        pairs.source_file,
        pairs.source_row,
        concat_ws(', row ', pairs.source_file, pairs.source_row) || ': ' || case
            when queries.clip_id is null then 'clip_id "' || pairs.clip_id || '" is not in clips.'
            when refs.clip_id is null
                then 'reference_id "' || pairs.reference_id || '" is not in clips.'
            else
                'reference_id "' || pairs.reference_id || '" is a clip of kind ' || refs.kind
                || '; expected a reference.'
        end as problem
    from {{ cutline.input('pair_scores') }} as pairs
    left join {{ clips }} as queries on pairs.clip_id = queries.clip_id
    left join {{ clips }} as refs on pairs.reference_id = refs.clip_id
    where queries.clip_id is null or refs.kind is distinct from 'reference'
)

{{ cutline.first_problem('checked') }}
