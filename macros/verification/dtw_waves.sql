{# The next wave of scores: as many clips as fit in memory, of those that `cache` lacks.
   `cache` is the table of scores so far, or none. #}
{% macro next_wave_of_scores(cache) -%}
{%- set audio = ref('int_verification__audio_features') -%}
{%- set clips = ref('stg_verification__clips') -%}
{%- set share = cutline.spread(cutline.hex_to_bigint('substr(content_key, 1, 1)')) -%}
-- A wave takes clips that are stored together, so that it need not read the others' features.
with wave as (
    select unscored.*, {{ share }} as share_number
    from ({{ cutline.unscored(cache) }}) as unscored
    inner join {{ clips }} as clips on unscored.clip_id = clips.clip_id
    qualify
        sum(n_values) over (partition by {{ share }} order by clips.source_file, clips.source_row, clips.clip_id)
        - n_values < greatest(n_reference_values, {{ cutline.values_in_memory() }})
),

-- Clips of like length share a block, and so the kernel's lanes. Each block carries a copy of the
-- references, so it is never smaller than they are.
pending as (
    select
        *,
        floor(
            (sum(n_values) over (partition by share_number order by n_frames, clip_id) - n_values)
            / greatest(n_reference_values, 4e6)
        ) as block_number
    from wave
),

known as (
    {% if cache %}
        select
            content_key,
            reference_fingerprints as known_references,
            scores as known_scores
        from {{ cache }}
        where content_key in (select pending.content_key from pending)
        -- A build that stopped before its post-hook leaves two rows for a clip. Either will do.
        qualify row_number() over (partition by content_key order by clip_key) = 1
    {% else %}
        select
            '' as content_key,
            {{ cutline.null_list('bigint') }} as known_references,
            {{ cutline.null_list('double') }} as known_scores
    {% endif %}
),

refs as (
    select
        contents.clip_id,
        contents.window_key,
        contents.n_frames,
        contents.fingerprint,
        refs.reference_index,
        refs.account_id,
        refs.split = 'dev' as is_dev
    from {{ ref('int_verification__references') }} as refs
    inner join {{ ref('int_verification__clip_contents') }} as contents
        on refs.reference_id = contents.clip_id
),

panel as (
    select
        {{ cutline.pack(
            ['reference_index', 'account_id', 'n_frames', 'frames', 'is_dev', 'fingerprint']
        ) }} as refs
    from ({{ cutline.with_frames('refs', audio, clips) }}) as framed
),

blocks as (
    select {{ cutline.share_out() }}
        {{ cutline.pack([
            'clip_key', 'content_key', 'account_id', 'n_frames', 'frames', 'is_cohort',
            'known_references', 'known_scores'
        ]) }} as clips
    from ({{ cutline.with_frames('pending', audio, clips) }}) as framed
    left join known using (content_key)
    group by share_number, block_number
),

scored as (
    select
        {{ cutline.unpack(
            'cutline_score_clips(clips, refs, ' ~ cutline.setting_sql('dtw_distance') ~ ')'
        ) }} as clip
    from blocks
    cross join panel
)

select clip.*
from scored
{%- endmacro %}

{% macro unscored(cache) -%}
    select * from {{ ref('int_verification__clips_keyed') }}
    {% if cache %}where clip_key not in (select scored.clip_key from {{ cache }} as scored){% endif %}
{%- endmacro %}

{# A post-hook. Each wave is a statement of its own, because only a statement's end frees blocks. #}
{% macro score_remaining_waves() %}
    {%- set count_unscored = 'select count(*) from (' ~ cutline.unscored(this) ~ ') as unscored' -%}
    {#- Every wave scores at least one clip, so that many waves are enough. -#}
    {%- for _ in range([run_query(count_unscored)[0][0] | int, 100000] | min if execute else 0) -%}
        {%- do run_query('insert into ' ~ this ~ ' ' ~ cutline.next_wave_of_scores(this)) -%}
        {%- if not run_query(count_unscored)[0][0] %}{% break %}{% endif -%}
    {%- endfor -%}
{% endmacro %}
