{% set far_cap = cutline.setting('far_cap') %}
{% set cap_percentile = cutline.setting('cap_percentile') %}
{% set confidence = cutline.setting('confidence') %}

with first_repeat as (select * from {{ ref('int_verification__first_repeat') }}),

negatives as (
    select * from first_repeat
    where trial_kind = 'non_speech'
),

on_negatives as (
    {{ cutline.guaranteed_thresholds('negatives', 'scale', far_cap, cap_percentile, confidence) }}
),

-- Other words are counted only at the targets' thresholds. No higher one accepts more of them.
on_words as (
    select
        scale,
        min(case when has_margin then threshold end) as word_threshold
    from {{ ref('verification__operating_points') }}
    where scope = 'common' and other_word_far is not null and other_word_cap < 1
    group by scale
),

limits as (
    select
        on_negatives.scale,
        on_negatives.n_accounts,
        on_negatives.accounts_allowed_over,
        on_negatives.threshold as far_threshold,
        case
            when on_words.scale is null or on_negatives.threshold >= on_words.word_threshold
                then on_negatives.threshold
            when on_negatives.threshold is not null then on_words.word_threshold
        end as threshold
    from on_negatives
    left join on_words on on_negatives.scale = on_words.scale
),

recalls as (
    select
        limits.scale,
        {{ cutline.ratio(
            'sum(case when first_repeat.score >= limits.threshold then n_trials else 0 end)',
            'sum(n_trials)'
        ) }} as recall
    from limits
    inner join first_repeat on limits.scale = first_repeat.scale
    where first_repeat.trial_kind = 'positive' and limits.threshold is not null
    group by limits.scale
),

-- The fewest accounts for which even the highest tau is safe.
scales as (
    select distinct
        scale,
        cast(ceil(ln(1 - {{ confidence }} + 1e-9) / ln({{ cap_percentile }})) as bigint) as needed
    from {{ ref('int_verification__policies') }}
)

select
    scales.scale,
    limits.threshold,
    limits.far_threshold,
    coalesce(limits.n_accounts, 0) as n_accounts,
    scales.needed as accounts_needed,
    greatest(scales.needed - coalesce(limits.n_accounts, 0), 0) as accounts_short,
    limits.accounts_allowed_over,
    recalls.recall,
    {{ far_cap }} as far_cap,
    {{ cap_percentile }} as cap_percentile,
    {{ confidence }} as confidence
from scales
left join limits on scales.scale = limits.scale
left join recalls on scales.scale = recalls.scale
