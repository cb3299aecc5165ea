{% set measures = cutline.policy_measures() %}
{% set overflow = cutline.setting('overflow') %}

-- Rank a day's traffic from the highest score down. With overflow `pass` reviewers work down from
-- the block threshold, and with `block` up from the review threshold. Either way, where they stop
-- depends on one threshold, not on the pair.
with scores as (
    select
        split_id,
        day_number,
        {%- for measure in measures %}
            sum({{ measure }}) as {{ measure }},
        {%- endfor %}
        score
    from {{ ref('int_classifier__policy_events') }}
    where {{ overflow }} <> 'carry' and arrivals > 0
    group by split_id, day_number, score
),

ties as (
    select
        {%- for measure in measures %}
            sum({{ measure }}) over from_top as {{ measure }}_so_far,
        {%- endfor %}
        *
    from scores
    window
        from_top as (partition by split_id, day_number order by score desc rows unbounded preceding)
),

edges as (
    select
        split_id,
        day_number,
        cut,
        arrivals + case {{ overflow }} when 'pass' then 1 else -1 end
        * {{ cutline.double(cutline.setting('review_capacity')) }} as position
    from {{ ref('int_classifier__daily_flagged') }}
    where {{ overflow }} <> 'carry'
),

merged as (
    select
        split_id,
        day_number,
        cut,
        position,
        null as score
    from edges
    union all
    select
        split_id,
        day_number,
        null as cut,
        arrivals_so_far as position,
        score
    from ties
),

-- The tie that holds an edge is the first to end at or after it.
placed as (
    select
        *,
        max(score) over (
            partition by split_id, day_number
            order by position desc, cut asc nulls first rows unbounded preceding
        ) as edge_score
    from merged
)

-- Nothing orders tied scores, so an edge takes the same share of each of them.
select
    placed.split_id,
    placed.day_number,
    {%- for measure in measures %}
        ties.{{ measure }}_so_far - ties.{{ measure }}
        * (ties.arrivals_so_far - placed.position) / ties.arrivals as {{ measure }},
    {%- endfor %}
    placed.cut
from placed
inner join ties
    on
        placed.split_id = ties.split_id
        and placed.day_number = ties.day_number
        and placed.edge_score = ties.score
where placed.cut is not null and placed.position > 0
