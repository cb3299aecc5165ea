{% set n_levels = 128 %}

with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
    where has_candidates
),

positive_scores as (
    select
        events.split_id,
        events.score as cut
    from {{ ref('int_classifier__policy_events') }} as events
    inner join splits on events.split_id = splits.split_id
    where events.is_positive and {{ cutline.setting('policies') }} is null
),

searched as ({{ cutline.thinned_cuts('positive_scores', ['split_id'], n_levels) }}),

supplied as ({{ cutline.supplied_policies() }}),

fixed as (
    select review_cut as cut from supplied
    union
    select block_cut as cut from supplied
    union
    select -{{ cutline.infinity() }} as cut
),

cuts as (
    select * from searched
    union all
    select
        splits.split_id,
        fixed.cut
    from splits
    cross join fixed
)

select
    *,
    lead(cut, 1, {{ cutline.infinity() }}) over (partition by split_id order by cut) as next_cut
from cuts
