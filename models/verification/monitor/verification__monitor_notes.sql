with scored as (
    select distinct clip_id from {{ ref('int_verification__monitor_scores') }}
    where score is not null
),

queries as (
    select * from {{ ref('int_verification__monitor_clips') }}
    where kind <> 'reference'
),

positives as (
    select score from {{ ref('stg_verification__trials') }}
    where kind = 'mimic'
),

clips as (
    select
        count(*) as n_clips,
        count(*) - count(scored.clip_id) as n_unscored
    from queries
    left join scored on queries.clip_id = scored.clip_id
    where not queries.is_of_study
),

own as (
    select {{ cutline.left_out_note(
        'clips', 'n_unscored', 'n_clips', 'they are silent, repeated, or have no reference to meet'
    ) }}
    from clips
    where n_unscored > 0
    union all
    {{ cutline.own_data_note('queries', 'clips') }}
    union all
    {{ cutline.repeated_scores_note('positives', ref('frozen_verification__marks')) }}
)

select * from ({{ cutline.monitor_notes(
    ref('int_verification__monitor_tests'),
    ref('int_verification__monitor_rules'),
    ref('frozen_verification__expected'),
    'own',
    'word'
) }}) as notes
