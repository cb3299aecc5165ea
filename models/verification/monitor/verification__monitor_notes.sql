with scored as (
    select distinct clip_id from {{ ref('int_verification__monitor_scores') }}
    where score is not null
),

clips as (
    select
        count(*) as n_clips,
        count(*) - count(scored.clip_id) as n_unscored
    from {{ ref('stg_verification__clips') }} as given
    left join scored on given.clip_id = scored.clip_id
    where given.kind not in ('reference', 'new')
),

own as (
    select {{ cutline.left_out_note(
        'clips', 'n_unscored', 'n_clips', 'they are silent, repeated, or have no reference to meet'
    ) }}
    from clips
    where n_unscored > 0
)

select * from ({{ cutline.monitor_notes(
    ref('int_verification__monitor_tests'),
    ref('int_verification__monitor_rules'),
    ref('frozen_verification__expected'),
    'own',
    'word'
) }}) as notes
