with thresholds as ({{ cutline.setting_rows('thresholds', 'threshold') }}),

cuts as (
    select
        {{ cutline.setting('score_sign') }} * threshold as threshold,
        {{ cutline.lowest_flagged(
            cutline.setting('score_sign') ~ ' * thresholds.threshold', cutline.setting('comparison')
        ) }} as cut
    from thresholds
),

bands as (
    select
        *,
        lead(cut, 1, {{ cutline.infinity() }}) over (order by cut) as next_cut
    from cuts
),

span as (
    select
        min(cut) as lowest,
        max(cut) as highest
    from cuts
),

-- Events are reduced before they meet the thresholds, so that more thresholds cost little. Those
-- with no cluster are only counted, for each weight.
sums as (
    select
        {{ cutline.key_list(cutline.group_keys(), 'events') }}
        events.cluster_id,
        case when events.cluster_id is null then events.weight end as weight_of_each,
        case when events.score >= span.lowest then least(events.score, span.highest) end as score,
        sum(events.weight) as total_weight,
        count(*) as n_events
    from {{ ref('int_classifier__events') }} as events
    cross join span
    group by all
),

reduced as ({{ cutline.in_groups('sums', ref('int_classifier__memberships')) }})

select
    reduced.group_id,
    reduced.cluster_id,
    reduced.is_positive,
    reduced.weight_of_each,
    coalesce(bands.threshold, -{{ cutline.infinity() }}) as highest_cleared,
    sum(reduced.total_weight) as total_weight,
    cast(sum(reduced.n_events) as bigint) as n_events
from reduced
{{ cutline.join_range('bands', 'true', 'reduced.score', 'bands.cut', 'bands.next_cut') }}
group by all
