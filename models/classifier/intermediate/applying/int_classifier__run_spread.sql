{% set confidence = cutline.setting('confidence') %}

with days as (
    {%- for rate, (hits, total) in {
        'recall': ('flagged_positives', 'positives'),
        'block_precision': ('blocked_positives', 'blocked_labels'),
    }.items() %}
        select
            run_id,
            '{{ rate }}' as rate,
            sum({{ hits }}) as day_hits,
            sum({{ total }}) as day_total
        from {{ ref('int_classifier__run_days') }}
        where {{ total }} > 0
        group by run_id, day_key
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

sums as (
    select
        run_id,
        rate,
        {{ cutline.rate_sums('day_hits', 'day_total', 'null') }}
    from days
    group by run_id, rate
),

accounts as (
    select
        run_id,
        cluster_id,
        n_events,
        n_events * positives as positives
    from {{ ref('int_classifier__events_handled') }}
),

own as ({{ cutline.campaign_variance('accounts', ref('int_classifier__run_days'), 'run_id') }}),

-- A test that happens to hold no campaign confirms nothing about them, if the choice met some.
campaigns as (
    select
        own.run_id,
        greatest(
            own.campaign_variance,
            coalesce(chosen.campaign_variance * chosen.positives / own.positives, 0)
        ) as campaign_variance
    from own
    inner join {{ ref('int_classifier__run_loads') }} as loads on own.run_id = loads.run_id
    inner join {{ ref('int_classifier__choices') }} as choices
        on loads.model = choices.model and choices.fold = 0
    left join {{ ref('int_classifier__campaigns') }} as chosen
        on choices.sample_id = chosen.sample_id
)

select
    sums.run_id,
    sums.rate,
    {{ cutline.variance_over_days('(1 + ' ~ confidence ~ ') / 2') }} as ci_day_variance,
    {{ cutline.variance_over_days(confidence) }} as one_sided_day_variance,
    case when sums.rate = 'recall' then campaigns.campaign_variance else 0 end as campaign_variance
from sums
left join campaigns on sums.run_id = campaigns.run_id
