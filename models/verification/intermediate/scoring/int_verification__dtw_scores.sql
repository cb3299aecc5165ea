{{ config(
    materialized='incremental',
    incremental_strategy='append',
    tags=['cache'],
    post_hook=[
        "{{ cutline.score_remaining_waves() }}",
        "{{ cutline.keep_only('clip_key', ref('int_verification__clips_keyed')) }}",
    ]
) }}

{% set oversized_references %}
    select
        'The references hold ' || {{ cutline.text('n_reference_values') }} || ' feature values; '
        || 'the limit is 250000000. Use fewer references, frames or dimensions.'
    from {{ ref('int_verification__clips_keyed') }}
    where n_reference_values > 250000000
{% endset %}
{{ cutline.refuse_if(oversized_references) }}

{{ cutline.next_wave_of_scores(this if is_incremental() else none) }}
