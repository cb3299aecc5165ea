with contents as (
    select * from {{ ref('int_verification__clip_contents') }}
),

reference_keys as (
    select
        contents.n_frames * contents.n_dimensions as n_values,
        substr(md5(concat_ws(
            '|', refs.reference_index, contents.fingerprint, refs.split, refs.account_id
        )), 1, 15) as digits
    from {{ ref('int_verification__references') }} as refs
    inner join contents on refs.reference_id = contents.clip_id
),

-- Each reference's key holds its index, so this order-free total also pins their order.
panel as (
    select
        bit_xor({{ cutline.hex_to_bigint('digits') }}) as panel_key,
        count(*) as n_references,
        sum(n_values) as n_reference_values
    from reference_keys
),

queries as (
    select
        clips.clip_id,
        clips.account_id,
        -- These make the cohorts, which are scored against every account's own references.
        clips.kind in ('non_speech', 'mimic') and clips.split = 'dev' as is_cohort,
        contents.window_key,
        contents.n_frames,
        -- In four-byte values: the frames going in, and a score and a fingerprint coming out.
        contents.n_frames * contents.n_dimensions + 4 * panel.n_references as n_values,
        panel.panel_key,
        panel.n_reference_values,
        md5(concat_ws(
            '|', contents.fingerprint, {{ cutline.setting('dtw_distance') }}, clips.account_id
        )) as content_key
    from {{ ref('int_verification__clips') }} as clips
    inner join contents on clips.clip_id = contents.clip_id
    cross join panel
    where
        clips.kind <> 'reference'
        and panel.n_references > 0
        and not exists (select 1 from {{ ref('stg_verification__pair_scores') }})
)

select
    clip_id,
    account_id,
    is_cohort,
    window_key,
    n_frames,
    n_values,
    n_reference_values,
    content_key,
    -- content_key finds a clip's earlier scores; clip_key says that its whole list still holds.
    concat_ws('|', content_key, panel_key, is_cohort) as clip_key
from queries
