{#
    What each candidate does to a split's traffic. `candidates` has split_id, candidate_id and both
    cuts; `queues` is their `queue_totals`. An outcome is NULL where it depends on an action of
    which no row is labelled.
#}
{% macro policy_outcomes(candidates, flagged, queues) %}
{%- set spills_to_block = cutline.setting('overflow') ~ " = 'block'" -%}
with traffic as (
    select
        candidates.*,
        {%- for measure in cutline.policy_measures() %}
        {%- set spilled = 'coalesce(queues.spilled_' ~ measure ~ ', 0)' %}
        at_block.{{ measure }} + case when {{ spills_to_block }} then {{ spilled }} else 0 end as blocked_{{ measure }},
        at_review.{{ measure }} - case when {{ spills_to_block }} then 0 else {{ spilled }} end as caught_{{ measure }},
        at_review.all_{{ measure }},
        {%- endfor %}
        at_review.arrivals - at_block.arrivals as arrived,
        coalesce(queues.spilled_arrivals, 0) as spilled,
        coalesce(queues.overflowed, 0) as overflowed,
        queues.max_backlog,
        at_block.precision_lower,
        coalesce(at_block.design_effect, at_review.design_effect) as block_design_effect,
        at_review.design_effect as review_design_effect
    from {{ candidates }} as candidates
    inner join {{ flagged }} as at_review
        on candidates.split_id = at_review.split_id and candidates.review_cut = at_review.cut
    inner join {{ flagged }} as at_block
        on candidates.split_id = at_block.split_id and candidates.block_cut = at_block.cut
    left join {{ queues }} as queues on candidates.candidate_id = queues.candidate_id
),

-- Blocked overflow lies between the two thresholds' sets, and so does its design effect.
mixed as (
    select
        *,
        block_design_effect + (review_design_effect - block_design_effect)
        * {{ cutline.ratio('spilled', 'arrived') }} as design_effect,
        greatest(all_positives - caught_positives, 0) as known_missed,
        {{ cutline.at_most('blocked_unknowns', 0) }} as is_block_known,
        {{ cutline.at_most('all_unknowns', 'caught_unknowns') }} as is_pass_known
    from traffic
)

select
    split_id,
    candidate_id,
    review_threshold,
    block_threshold,
    comparison,
    review_cut,
    block_cut,
    arrived,
    overflowed,
    arrived - spilled as reviewed,
    blocked_arrivals as blocked,
    {{ cutline.days_to_clear('max_backlog') }} as max_wait_days,
    case when is_block_known then greatest(blocked_negatives, 0) end as false_blocks,
    case when is_pass_known then known_missed end as missed,
    case
        when is_block_known then {{ cutline.ratio('blocked_positives', 'blocked_positives + greatest(blocked_negatives, 0)') }}
    end as block_precision,
    case
        when not is_block_known then null
        when {{ spills_to_block }} and spilled > 0
            then {{ cutline.clopper_pearson_lower(
                'blocked_positives / design_effect',
                '(blocked_positives + blocked_negatives) / design_effect',
                cutline.setting('confidence')
            ) }}
        else precision_lower
    end as block_precision_lower,
    case when all_unknowns = 0 then {{ cutline.ratio('caught_positives', 'caught_positives + known_missed') }} end as recall,
    {{ cutline.worst_share('caught_positives', 'known_missed', 'all_unknowns - caught_unknowns') }} as recall_worst_case,
    {{ cutline.best_share('caught_positives', 'known_missed', 'caught_unknowns') }} as recall_best_case
from mixed
{% endmacro %}

{# The share of hits, if all the unknown events that could be misses are. #}
{% macro worst_share(hits, misses, possible_misses) -%}
    {{ cutline.ratio(hits, hits ~ ' + ' ~ misses ~ ' + ' ~ possible_misses) }}
{%- endmacro %}

{% macro best_share(hits, misses, possible_hits) -%}
    (1 - {{ cutline.worst_share(misses, hits, possible_hits) }})
{%- endmacro %}
