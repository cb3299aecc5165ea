{% set pairs = ref('int_verification__sampled_pairs') %}

-- raw: the mean pair score over the set.
with means as (
    select
        role,
        group_index,
        set_seed,
        avg(score) as raw_score,
        max(max(abs(score))) over (partition by group_index, set_seed) as magnitude
    from {{ pairs }}
    where role in ('query', 'tnorm')
    group by role, group_index, set_seed, clip_id
),

-- tnorm: the share of the cohort with a strictly lower raw score. Sums taken in another order may
-- split a tie, so `slack` is the share that lies within rounding of the score.
ranks as (
    select
        role,
        group_index,
        {{ cutline.ratio(
            "count(case when role = 'tnorm' then 1 end) over below",
            "count(case when role = 'tnorm' then 1 end) over whole"
        ) }} as score,
        {{ cutline.ratio(
            "count(case when role = 'tnorm' then 1 end) over beside",
            "count(case when role = 'tnorm' then 1 end) over whole"
        ) }} as slack
    from means
    window
        whole as (partition by group_index, set_seed),
        below as (partition by group_index, set_seed order by raw_score, role),
        beside as (
            partition by group_index, set_seed order by raw_score / greatest(magnitude, 1e-300)
            range between 1e-12 preceding and 1e-12 following
        )
),

members as (
    select distinct
        group_index,
        reference_index,
        account_index,
        owner_index
    from {{ ref('int_verification__sampled_sets') }}
),

-- top3: each reference's cohort leaves out the query's account and the reference's own.
moments as (
    select
        cohort.role as scale,
        group_index,
        reference_index,
        avg(cohort.score) as mean,
        stddev_pop(cohort.score) as deviation
    from {{ pairs }} as cohort
    inner join members using (group_index, reference_index)
    where
        cohort.set_seed = 0
        and cohort.account_index not in (members.account_index, members.owner_index)
    group by cohort.role, group_index, reference_index
    having min(cohort.score) < max(cohort.score) and count(cohort.score) = count(*)
),

best_three as (
    select
        moments.scale,
        group_index,
        queries.set_seed,
        queries.clip_id,
        (queries.score - moments.mean) / moments.deviation as z,
        abs(moments.mean) / moments.deviation as magnitude
    from {{ pairs }} as queries
    inner join moments using (group_index, reference_index)
    where queries.role = 'query'
    qualify
        row_number() over (
            partition by moments.scale, group_index, queries.set_seed, queries.clip_id
            order by (queries.score - moments.mean) / moments.deviation desc
        ) <= 3
)

select
    'raw' as scale,
    group_index,
    raw_score as score,
    1e-9 * magnitude as slack
from means
where role = 'query'
union all
select
    'tnorm' as scale,
    group_index,
    score,
    slack + 1e-9 as slack
from ranks
where role = 'query' and score is not null
union all
select
    scale,
    group_index,
    avg(z) as score,
    1e-9 * (1 + max(abs(z))) * (1 + max(magnitude)) as slack
from best_three
group by scale, group_index, set_seed, clip_id
