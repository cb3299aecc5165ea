{% set clips = ref('stg_verification__clips') %}
{% set contents = ref('int_verification__clip_contents') %}

-- The odd clip out is the one to name, so dimensions are compared with the commonest.
with usual as (
    select
        n_dimensions,
        min(clip_id) as clip_id
    from {{ contents }}
    group by n_dimensions
    order by count(n_dimensions) desc, clip_id
    limit 1
),

checked as (
    select
        clips.source_file,
        clips.source_row,
        clips.origin || ': it ' || case
            when contents.problem is not null then contents.problem || '.'
            when contents.n_dimensions <> usual.n_dimensions
                then
                    'has ' || {{ cutline.text('contents.n_dimensions') }} || ' dimensions, but "'
                    || usual.clip_id || '" has ' || {{ cutline.text('usual.n_dimensions') }}
                    || '. All clips need features of one kind.'
        end as problem
    from {{ clips }} as clips
    inner join {{ contents }} as contents on clips.clip_id = contents.clip_id
    cross join usual
)

{{ cutline.first_problem('checked') }}
