{#
    What the daily capacity does to each candidate (split_id, review_cut, block_cut): the overflow,
    the largest backlog, and the traffic that is spilled, which is to say passed or blocked unseen.
    A candidate that never overflows has no row.
#}
{% macro queue_totals(candidates, daily_flagged, capacity_edges) %}
{%- set capacity = cutline.double(cutline.setting('review_capacity')) -%}
{%- set overflow = cutline.setting('overflow') -%}
with daily as (
    select
        flagged.*,
        {%- for measure in cutline.policy_measures() %}
        edges.{{ measure }} as edge_{{ measure }}{{ ',' if not loop.last }}
        {%- endfor %}
    from {{ daily_flagged }} as flagged
    left join {{ capacity_edges }} as edges
        on flagged.split_id = edges.split_id and flagged.day_number = edges.day_number and flagged.cut = edges.cut
),

overflowing_days as (
    select
        candidates.candidate_id,
        at_review.day_number,
        {%- for measure in cutline.policy_measures() %}
        case {{ overflow }}
            when 'pass' then at_review.{{ measure }} - at_block.edge_{{ measure }}
            when 'block' then at_review.edge_{{ measure }} - at_block.{{ measure }}
            else 0
        end as spilled_{{ measure }},
        {%- endfor %}
        at_review.arrivals - at_block.arrivals as arrived,
        at_review.arrivals_to_date - at_block.arrivals_to_date as arrived_to_date
    from {{ candidates }} as candidates
    inner join daily as at_review
        on candidates.split_id = at_review.split_id and candidates.review_cut = at_review.cut
    inner join daily as at_block
        on
            candidates.split_id = at_block.split_id
            and candidates.block_cut = at_block.cut
            and at_review.day_number = at_block.day_number
    where not {{ cutline.at_most('at_review.arrivals - at_block.arrivals', capacity) }}
),

queued as (
    select
        *,
        case when {{ overflow }} = 'carry' then {{ cutline.backlog(['candidate_id']) }} else 0 end as backlog
    from overflowing_days
)

select
    candidate_id,
    {%- for measure in cutline.policy_measures() %}
    sum(spilled_{{ measure }}) as spilled_{{ measure }},
    {%- endfor %}
    sum(arrived - {{ capacity }}) as overflowed,
    max(backlog) as max_backlog
from queued
group by candidate_id
{% endmacro %}
