-- Each calibrator reads the events for itself, which is faster than keeping the rows of one pass.
-- A model with a fit has a validation split, so its policy splits are validation and test.
with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
    where split <> 'new'
),

pieces as (
    select
        splits.split_id,
        pieces.*
    from splits
    inner join {{ ref('int_classifier__isotonic_pieces') }} as pieces using (model)
),

platt_fits as (
    select
        splits.*,
        fits.slope,
        fits.intercept,
        fits.takes_logit
    from splits
    inner join {{ ref('int_classifier__calibrator_fits') }} as fits using (model)
    where fits.calibrator = 'platt'
),

raw_scores as (
    select * from {{ ref('int_classifier__events') }}
    where is_positive is not null or is_unknown
),

platt_scores as (
    select
        platt_fits.model,
        platt_fits.split,
        {{ cutline.platt('events.score', 'platt_fits') }} as score,
        events.is_positive,
        events.weight
    from {{ ref('int_classifier__policy_events') }} as events
    inner join platt_fits using (split_id)
    where events.is_positive is not null or events.unknowns > 0
),

uncalibrated as (
    select * from {{ ref('int_classifier__policy_events') }}
    where
        (is_positive is not null or unknowns > 0)
        and split_id in (select split_id from platt_fits)
),

isotonic as ({{ cutline.isotonic_apply('uncalibrated', 'pieces', ['split_id']) }}),

isotonic_scores as (
    select
        model,
        split,
        calibrated as score,
        is_positive,
        weight
    from isotonic
    inner join splits using (split_id)
),

raw_totals as ({{ cutline.bin_totals('raw_scores', ['model', 'split']) }}),

platt_totals as ({{ cutline.bin_totals('platt_scores', ['model', 'split']) }}),

isotonic_totals as ({{ cutline.bin_totals('isotonic_scores', ['model', 'split']) }})

{% for calibrator, totals in {'none': 'raw', 'platt': 'platt', 'isotonic': 'isotonic'}.items() %}
    select
        '{{ calibrator }}' as calibrator,
        *
    from {{ totals }}_totals
    {% if not loop.last %}union all{% endif %}
{% endfor %}
