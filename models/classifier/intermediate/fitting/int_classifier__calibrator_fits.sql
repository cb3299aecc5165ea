{% set n_folds = 5 %}

-- A fit needs both classes, and would be biased by an action of which no row is labelled.
with fittable as (
    select model from {{ ref('int_classifier__strata') }}
    where split = 'validation'
    group by model
    having sum(n_positives) between 1 and sum(n_labelled) - 1 and not bool_or(is_unknown)
),

events as (
    select events.*
    from {{ ref('int_classifier__events') }} as events
    inner join fittable on events.model = fittable.model
    where events.split = 'validation' and events.is_positive is not null
),

-- Clusters with a positive are dealt together, so that each fold gets its share of them.
folds as (
    select
        model,
        cluster_id,
        row_number() over (
            partition by model
            order by
                bool_or(is_positive),
                {{ cutline.seeded_order('calibration folds', ['cluster_id']) }}
        ) % {{ n_folds }} as fold
    from events
    where cluster_id is not null
    group by model, cluster_id
),

dealt as (
    select
        events.model,
        events.score,
        events.is_positive,
        events.weight,
        cast(coalesce(folds.fold, -1) as integer) as fold
    from events
    left join folds on events.model = folds.model and events.cluster_id = folds.cluster_id
),

blocks as (
    select
        model,
        {{ cutline.pack(['score', 'is_positive', 'weight', 'fold']) }} as events
    from dealt
    group by model
),

fits as (
    select
        model,
        {{ cutline.unpack(
            'cutline_fit_calibrators(events, ' ~ n_folds ~ ', ' ~ cutline.setting('seed') ~ ')'
        ) }} as fit
    from blocks
)

select
    fits.model,
    fit.calibrator,
    fit.cv_log_loss,
    fit.slope,
    fit.intercept,
    fit.takes_logit,
    fit.knot,
    fit.value
from fits
