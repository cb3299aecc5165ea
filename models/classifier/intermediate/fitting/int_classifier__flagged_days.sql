{% set keys = ['sample_id', 'action', 'rate'] %}

with rates as ({{ cutline.searched_rates() }}),

levels as (
    select
        cuts.*,
        rates.rate
    from {{ ref('int_classifier__cuts') }} as cuts
    inner join rates on cuts.action = rates.action
    where rates.rate <> 'load'
),

-- Most rows are negatives below every cut, which are in neither rate.
lowest as (
    select
        sample_id,
        action,
        rate,
        min(case when cut > -{{ cutline.infinity() }} then cut end) as cut
    from levels
    group by sample_id, action, rate
),

keyed as (
    select
        lowest.sample_id,
        lowest.action,
        lowest.rate,
        lowest.cut as lowest_cut,
        cells.day_key,
        cells.positives,
        case when lowest.rate = 'precision' then cells.negatives else 0 end as negatives,
        case lowest.action when 'review' then cells.review_key else cells.block_key end as own_key
    from {{ ref('int_classifier__ranked_cells') }} as cells
    inner join lowest on cells.sample_id = lowest.sample_id
    where cells.day_key is not null
),

counted as (
    select * from keyed
    where positives > 0 or (negatives > 0 and own_key >= lowest_cut)
),

cells as (
    select
        counted.sample_id,
        counted.action,
        counted.rate,
        counted.day_key as cluster_id,
        cuts.cut,
        1 as n_events,
        sum(counted.positives) as hits_if_flagged,
        sum(counted.negatives) as misses_if_flagged,
        0 as hits_if_passed,
        sum(case when counted.rate = 'recall' then counted.positives else 0 end) as misses_if_passed
    from counted
    {{ cutline.join_range(
        ref('int_classifier__cuts') ~ ' as cuts',
        'counted.sample_id = cuts.sample_id and counted.action = cuts.action',
        'counted.own_key', 'cuts.cut', 'cuts.next_cut'
    ) }}
    group by counted.sample_id, counted.action, counted.rate, counted.day_key, cuts.cut
),

sums as ({{ cutline.swept_sums('cells', 'levels', keys) }})

select
    sums.sample_id,
    sums.action,
    sums.rate,
    sums.cut,
    {{ cutline.variance_over_days(cutline.setting('assurance')) }} as day_variance,
    case when sums.rate = 'recall' then coalesce(campaigns.campaign_variance, 0) else 0 end
        as campaign_variance
from sums
left join {{ ref('int_classifier__campaigns') }} as campaigns
    on sums.sample_id = campaigns.sample_id
