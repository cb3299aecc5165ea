with clips as (
    select * from {{ ref('stg_verification__clips') }}
),

from_audio as (
    select
        windows.clip_id,
        windows.window_key,
        audio.exclusion,
        audio.sample_fingerprint,
        audio.fingerprint,
        audio.n_frames,
        audio.n_dimensions,
        {{ cutline.text('null') }} as problem
    from {{ ref('int_verification__windows') }} as windows
    inner join {{ ref('int_verification__audio_features') }} as audio
        on windows.window_key = audio.window_key
),

from_features as (
    select
        clips.clip_id,
        {{ cutline.text('null') }} as window_key,
        clips.features.exclusion,
        clips.features.fingerprint as sample_fingerprint,
        clips.features.fingerprint,
        clips.features.n_frames,
        clips.features.n_dimensions,
        clips.features.problem
    from clips
    where clips.features is not null
)

select * from from_audio
union all
select * from from_features
