{# The rows of `wanted` (clip_id, window_key, ...) with their frames as a blob, wherever from. #}
{% macro with_frames(wanted, audio_features, clips) -%}
    select wanted.*, audio.frames
    from {{ wanted }} as wanted
    inner join {{ audio_features }} as audio on wanted.window_key = audio.window_key
    union all
    select wanted.*, clips.features.frames
    from {{ clips }} as clips
    inner join {{ wanted }} as wanted on clips.clip_id = wanted.clip_id
    where wanted.window_key is null
{%- endmacro %}
