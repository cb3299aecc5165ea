with thresholds as (
    select
        published.*,
        coalesce(words.word_index, -1) as threshold_index
    from {{ ref('verification__thresholds') }} as published
    left join {{ ref('int_verification__words') }} as words on published.word = words.word
    where published.word = published.fitted_on
),

bins as (
    select
        thresholds.*,
        counted.score,
        counted.is_exact,
        {{ cutline.ratio('counted.n_trials', 'counted.account_trials') }} as weight,
        max(case when counted.score < thresholds.threshold then counted.score end) over (
            partition by
                thresholds.scale, thresholds.scope, thresholds.target_far,
                thresholds.repeat, thresholds.fold, thresholds.word
        ) as next_lower
    from thresholds
    inner join {{ ref('int_verification__calibration_bins') }} as counted
        on
            thresholds.scale = counted.scale
            and thresholds.repeat = counted.repeat
            and thresholds.fold = counted.fold
            and thresholds.threshold_index = counted.threshold_index
),

checked as (
    select
        scale,
        scope,
        target_far,
        repeat,
        fold,
        word,
        sum(case when score >= threshold then weight else 0 end) / sum(weight) as far,
        sum(case when score >= next_lower then weight end) / sum(weight) as next_lower_far,
        -- Were scores rounded down onto it, one of them might have met the target.
        bool_and(is_exact) filter (where score = next_lower) as is_really_next
    from bins
    group by scale, scope, target_far, repeat, fold, word
)

select * from checked
where
    not {{ cutline.at_most('far', 'target_far') }}
    or {{ cutline.at_most('next_lower_far', 'target_far') }}
    or not is_really_next
