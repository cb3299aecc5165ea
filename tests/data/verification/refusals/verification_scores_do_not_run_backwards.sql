{% set clips = ref('stg_verification__clips') %}

-- A clip counts once, by its mean over the references that should match it, or should not.
with scores as (
    select
        kind = 'mimic' as is_match,
        score
    from {{ ref('stg_verification__trials') }}
    union all
    select
        queries.kind = 'mimic' and queries.word = refs.word as is_match,
        avg(pairs.score) as score
    from {{ ref('stg_verification__pair_scores') }} as pairs
    inner join {{ clips }} as queries on pairs.clip_id = queries.clip_id
    inner join {{ clips }} as refs on pairs.reference_id = refs.clip_id
    where
        queries.kind in ('mimic', 'non_speech')
        and (
            queries.account_id = refs.account_id
            or {{ cutline.setting('max_pooled_per_account') }} > 0
        )
    group by pairs.clip_id, queries.kind = 'mimic' and queries.word = refs.word
),

others as (
    select
        percentile_cont(0.5) within group (order by score) as middle,
        count(*) as n_others
    from scores
    where not is_match
),

matches as (
    select
        avg(case when score > middle then 1e0 when score = middle then 0.5e0 else 0e0 end) as share,
        least(count(*), max(n_others)) as n_events
    from scores
    cross join others
    where is_match and n_others > 0
)

select
    'The scores run backwards: ' || {{ cutline.percent_text('1 - share') }}
    || ' of the positives are on the wrong side of the median negative. '
    || case
        when {{ cutline.setting('score_direction') }} = 'lower'
            then 'If higher is closer, remove the setting score_direction.'
        else 'If they are distances, set score_direction: lower.'
    end || ' Otherwise check the labels.' as message
from matches
where
    share < 0.35
    and {{ cutline.clopper_pearson_upper('share * n_events', 'n_events', 0.999) }} < 0.5
