{% set n_thresholds = 256 %}
{% set is_searched = cutline.setting('policies') ~ ' is null' %}

with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
),

positive_scores as (
    select distinct
        events.split_id,
        events.score
    from {{ ref('int_classifier__policy_events') }} as events
    inner join splits on events.split_id = splits.split_id
    where splits.is_choice_split and events.positives > 0 and {{ is_searched }}
),

-- The lowest score opens the first step and the highest has the last to itself.
steps as (
    select
        split_id,
        score,
        floor({{ cutline.ratio(
            '(row_number() over (partition by split_id order by score) - 1) * ' ~ (n_thresholds - 1),
            'count(*) over (partition by split_id) - 1'
        ) }}) as step
    from positive_scores
),

thresholds as (
    select
        split_id,
        min(score) as threshold
    from steps
    group by split_id, step
    union all
    select
        split_id,
        {{ cutline.infinity() }} as threshold
    from splits
    where is_choice_split and {{ is_searched }}
),

supplied as ({{ cutline.supplied_policies() }}),

pairs as (
    select
        lower_end.split_id,
        lower_end.threshold as review_threshold,
        upper_end.threshold as block_threshold,
        '>=' as comparison
    from thresholds as lower_end
    inner join thresholds as upper_end
        on lower_end.split_id = upper_end.split_id and lower_end.threshold <= upper_end.threshold
    union all
    select
        splits.split_id,
        supplied.review_threshold,
        supplied.block_threshold,
        {{ cutline.setting('comparison') }} as comparison
    from splits
    cross join supplied
    where splits.is_choice_split or splits.is_test_alone
)

-- From here on, a score is flagged when it is at or above a cut.
select
    *,
    row_number() over (order by split_id, review_threshold, block_threshold) as candidate_id,
    {{ cutline.lowest_flagged('review_threshold') }} as review_cut,
    {{ cutline.lowest_flagged('block_threshold') }} as block_cut
from pairs
