-- On the fit that is deployed, and on one that holds a fold out.
with thresholds as (
    select
        published.*,
        fits.fit_index,
        coalesce(words.word_index, -1) as threshold_index
    from {{ ref('verification__thresholds') }} as published
    inner join {{ ref('int_verification__fits') }} as fits
        on published.repeat = fits.repeat and published.fold = fits.fold
    left join {{ ref('int_verification__words') }} as words on published.fitted_on = words.word
    where
        fits.untaught_word is null and fits.repeat <= 1 and fits.fold <= 1
        and published.word = published.fitted_on and published.fitted_kind <> 'positive'
),

{% set threshold_keys = 'thresholds.scale, scope, target_far, repeat, word' %}
trials as (
    select
        {{ threshold_keys }},
        thresholds.threshold,
        thresholds.calibration_far,
        counted.score,
        counted.weight,
        max(case when counted.score < thresholds.threshold then counted.score end)
            over (partition by {{ threshold_keys }}) as next_lower
    from thresholds
    left join {{ ref('int_verification__false_trials') }} as counted
        on
            thresholds.scale = counted.scale
            and thresholds.fit_index = counted.fit_index
            and thresholds.threshold_index = counted.threshold_index
            and thresholds.fitted_kind = counted.trial_kind
),

checked as (
    select
        target_far,
        max(calibration_far) as calibration_far,
        sum(case when score >= threshold then weight else 0 end) / sum(weight) as far,
        sum(case when score >= next_lower then weight end) / sum(weight) as next_lower_far,
        max(threshold) = coalesce(
            min(case when score >= threshold then score end), {{ cutline.next_up('max(score)') }}
        ) as is_at_a_score
    from trials
    group by scale, scope, target_far, repeat, word
)

select * from checked
where not coalesce(
    far <= target_far + 2e-9 and next_lower_far > target_far
    and abs(far - calibration_far) < 1e-9 and is_at_a_score,
    false
)
