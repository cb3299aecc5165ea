{% set columns %}
    bin, n_events, is_probability, is_labelled, total_weight, total_predicted, total_observed,
    total_squared_error, total_log_loss
{% endset %}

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

{% set events %}
    (
        select
            splits.split_id,
            events.score,
            events.is_positive,
            events.weight
        from {{ ref('int_classifier__events') }} as events
        inner join splits on events.model = splits.model and events.split = splits.split
        where
            (events.is_positive is not null or events.is_unknown)
            and splits.split_id in (select platt_fits.split_id from platt_fits)
    )
{% endset %}

platt_scores as (
    select
        split_id,
        {{ cutline.platt('uncalibrated.score', 'platt_fits') }} as score,
        uncalibrated.is_positive,
        uncalibrated.weight
    from {{ events }} as uncalibrated
    inner join platt_fits using (split_id)
),

isotonic_scores as (
    select
        split_id,
        calibrated as score,
        is_positive,
        weight
    from ({{ cutline.isotonic_apply(events, 'pieces', ['split_id']) }}) as isotonic
)

select
    'none' as calibrator,
    event_groups.model,
    event_groups.split,
    {{ columns }}
from {{ ref('int_classifier__group_bins') }}
inner join {{ ref('int_classifier__groups') }} as event_groups using (group_id)
where event_groups.segment = '(all)'
{%- for calibrator in ['platt', 'isotonic'] %}
    union all
    select
        '{{ calibrator }}' as calibrator,
        splits.model,
        splits.split,
        {{ columns }}
    from ({{ cutline.bin_totals(calibrator ~ '_scores', ['split_id']) }}) as totals
    inner join splits using (split_id)
{%- endfor %}
