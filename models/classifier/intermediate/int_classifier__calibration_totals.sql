{% set keys = ['model', 'split', 'calibrator'] %}

with raw_scores as (
    select
        model,
        split,
        'none' as calibrator,
        score,
        is_positive,
        weight
    from {{ ref('int_classifier__events') }}
    where is_positive is not null or is_unknown
),

held_out as (
    select
        model,
        split,
        score,
        is_positive,
        weight
    from {{ ref('int_classifier__events') }}
    where
        (is_positive is not null or is_unknown)
        and split in ('validation', 'test')
        and model in (select fits.model from {{ ref('int_classifier__calibrator_fits') }} as fits)
),

calibrated as (
    {{ cutline.calibrated(
        'held_out', ref('int_classifier__isotonic_pieces'), ref('int_classifier__calibrator_fits')
    ) }}
),

{% for calibrator, column in [('isotonic', 'calibrated'), ('platt', 'platt')] %}
    {{ calibrator }}_scores as (
        select
            model,
            split,
            '{{ calibrator }}' as calibrator,
            {{ column }} as score,
            is_positive,
            weight
        from calibrated
    ),

    {{ calibrator }}_totals as ({{ cutline.bin_totals(calibrator ~ '_scores', keys) }}),
{% endfor %}

raw_totals as ({{ cutline.bin_totals('raw_scores', keys) }})

select * from raw_totals
union all
select * from isotonic_totals
union all
select * from platt_totals
