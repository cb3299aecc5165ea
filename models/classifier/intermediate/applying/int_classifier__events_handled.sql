{% set comparison = cutline.setting('comparison') %}

with baseline_scores as (
    select
        event_id,
        segment,
        score
    from {{ ref('stg_classifier__predictions') }}
    where model = {{ cutline.setting('baseline.model') }}
),

events as (
    select
        events.*,
        coalesce(spills.spilled_share, 0) as spilled_share,
        case
            when {{ cutline.setting('baseline') }} is null then null
            when coalesce({{ cutline.setting('baseline.model') }}, events.model) = events.model
                then events.score
            else baseline_scores.score
        end as baseline_score
    from {{ ref('int_classifier__run_events') }} as events
    left join {{ ref('int_classifier__spills') }} as spills
        on
            events.run_id = spills.run_id
            and events.day_key = spills.day_key
            and case when events.is_queued then events.review_key end = spills.review_key
    left join baseline_scores
        on events.event_id = baseline_scores.event_id and events.segment = baseline_scores.segment
),

shares as (
    select
        *,
        cast(is_blocked as integer)
        + case when {{ cutline.setting('overflow') }} = 'block' then spilled_share else 0 end
            as blocked_share,
        cast(not (is_blocked or is_queued) as integer)
        + case when {{ cutline.setting('overflow') }} = 'pass' then spilled_share else 0 end
            as passed_share,
        {{ cutline.baseline_action('baseline_score') }} as baseline_action
    from events
),

-- Events that are alike in all of these have the same outcomes. Models are paired by the events
-- that cost them something, so only those keep their id.
cells as (
    select
        run_id,
        fold,
        segment,
        cluster_id,
        case when cluster_id is null and (positives > 0 or passed_share < 1) then event_id end
            as event_id,
        {{ cutline.policy_measures() | join(', ') }},
        segment_unknowns,
        is_queued,
        blocked_share,
        passed_share,
        action as production_action,
        baseline_action,
        sum(amount * arrivals) as amount,
        count(*) as n_events
    from shares
    group by all
)

select
    *,
    -- It tells apart the cells that have no id, within a run and between runs.
    cast(run_id as bigint) * 4294967296
    + row_number() over (partition by run_id, coalesce(cluster_id, event_id) order by fold)
        as cell_id
from cells
-- A sum's last digit follows the order of its terms, and one study should export one policy.
order by
    run_id, fold, segment, cluster_id, event_id,
    {{ cutline.policy_measures() | join(', ') }},
    segment_unknowns, is_queued, blocked_share, passed_share, production_action, baseline_action
