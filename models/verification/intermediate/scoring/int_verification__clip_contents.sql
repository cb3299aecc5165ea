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

described as (
    select
        clip_id,
        cutline_describe_features(features) as content
    from clips
    where features is not null
),

from_features as (
    select
        described.clip_id,
        {{ cutline.text('null') }} as window_key,
        described.content.exclusion,
        described.content.fingerprint as sample_fingerprint,
        described.content.fingerprint,
        described.content.n_frames,
        described.content.n_dimensions,
        described.content.problem
    from described
)

select * from from_audio
union all
select * from from_features
