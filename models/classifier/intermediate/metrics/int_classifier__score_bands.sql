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
)

-- Events are reduced before they meet the thresholds, so that more thresholds cost little. Those
-- with no cluster are only counted, for each weight.
select
    events.group_id,
    events.cluster_id,
    events.is_positive,
    case when events.cluster_id is null then events.weight end as weight_of_each,
    coalesce(bands.threshold, -{{ cutline.infinity() }}) as highest_cleared,
    sum(events.weight) as total_weight,
    count(*) as n_events
from {{ ref('int_classifier__group_events') }} as events
{{ cutline.join_range('bands', 'true', 'events.score', 'bands.cut', 'bands.next_cut') }}
group by all
