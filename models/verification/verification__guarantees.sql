{% set far_cap = cutline.setting('far_cap') %}
{% set cap_percentile = cutline.setting('cap_percentile') %}
{% set confidence = cutline.setting('confidence') %}

-- The scores read here are not rounded. A user's own trials are the same in every repeat.
with first_repeat as (
    select
        scale,
        account_id,
        trial_kind,
        score,
        n_trials
    from {{ ref('int_verification__clip_trials_binned') }}
    where repeat = 1 and trial_kind in ('non_speech', 'positive')
    union all
    select
        'raw' as scale,
        account_id,
        {{ cutline.trial_kind('kind', 'word', 'word') }} as trial_kind,
        score,
        1 as n_trials
    from {{ ref('stg_verification__trials') }}
    where split = 'dev'
),

negatives as (
    select first_repeat.*
    from first_repeat
    inner join {{ ref('int_verification__accounts') }} as accounts
        on first_repeat.account_id = accounts.account_id
    where first_repeat.trial_kind = 'non_speech' and accounts.is_counted
),

limits as (
    {{ cutline.guaranteed_thresholds('negatives', 'scale', far_cap, cap_percentile, confidence) }}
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
