-- The only pass that the search makes over the events. Rows with a day_number feed the queue; the
-- others, one for each cluster, feed the limit on block precision.
select
    events.split_id,
    levels.cut,
    events.day_number,
    events.cluster_id,
    {%- for measure in cutline.policy_measures() %}
        sum(events.{{ measure }}) as {{ measure }},
    {%- endfor %}
    count(*) filter (where events.positives + events.negatives > 0) as n_labelled,
    sum(events.positives * events.positives) as positive_squares,
    sum(events.negatives * events.negatives) as negative_squares
from {{ ref('int_classifier__policy_events') }} as events
{{ cutline.join_range(
    ref('int_classifier__levels') ~ ' as levels',
    'events.split_id = levels.split_id', 'events.score', 'levels.cut', 'levels.next_cut'
) }}
where levels.cut is not null
group by grouping sets (  -- noqa: PRS
    (events.split_id, levels.cut, events.day_number),
    (events.split_id, levels.cut, events.cluster_id)
)
