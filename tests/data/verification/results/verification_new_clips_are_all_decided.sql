-- Each new clip has a row, under its word's threshold.
with fitted as (
    select
        fits.word,
        fits.threshold
    from {{ ref('verification__thresholds') }} as fits
    inner join {{ ref('verification__operating_points') }} as points
        using (scale, scope, target_far)
    where points.is_chosen and fits.repeat = 0
),

expected as (
    select
        clips.clip_id,
        coalesce(own.threshold, common.threshold) as threshold
    from {{ ref('int_verification__clips_judged') }} as clips
    left join fitted as own on clips.word = own.word
    left join fitted as common on common.word = '(all)'
    where clips.kind = 'new'
),

decisions as (
    select * from {{ ref('verification__decisions') }}
)

select 'decisions' as relation
from ({{ cutline.differing(
    'expected', 'decisions', ['clip_id'],
    ['threshold']
) }}) as differences
