{% set sets = ref('int_verification__sampled_sets') %}
{% set queries = ref('int_verification__queries') %}

with lendable as (
    select queries.*
    from {{ queries }} as queries
    inner join {{ ref('int_verification__accounts') }} as accounts
        on queries.account_index = accounts.account_index
    inner join {{ ref('verification__folds') }} as folds on accounts.account_id = folds.account_id
    where folds.repeat = 1 and folds.fold <> 1 and queries.cohort_order >= 0
),

each_set as (
    select
        group_index,
        set_seed,
        account_index,
        word_index,
        array_agg(owner_index) as owners
    from {{ sets }}
    group by group_index, set_seed, account_index, word_index
),

-- tnorm's cohort skips the query's account, and every account with a reference in the set. The
-- top3 scales have one cohort for each word, whatever the set, which stands under set seed 0.
clips as (
    select
        'tnorm' as role,
        each_set.group_index,
        each_set.set_seed,
        lendable.clip_id,
        lendable.account_index,
        lendable.cohort_order
    from each_set
    inner join lendable
        on
            each_set.account_index <> lendable.account_index
            and not array_contains(each_set.owners, lendable.account_index)
    where lendable.kind = 'non_speech'
    union all
    select
        case when lendable.kind = 'mimic' then 'top3_contrast' else 'top3_znorm' end as role,
        each_set.group_index,
        0 as set_seed,
        lendable.clip_id,
        lendable.account_index,
        lendable.cohort_order
    from each_set
    inner join lendable on each_set.word_index <> lendable.word_index
    where each_set.set_seed = 1
),

taken as (
    select
        role,
        group_index,
        set_seed,
        clip_id,
        account_index
    from clips
    where role in (select policies.scale from {{ ref('int_verification__policies') }} as policies)
    qualify
        row_number() over (partition by role, group_index, set_seed order by cohort_order)
        <= {{ cutline.setting('cohort_size') }}
    union all
    select
        'query' as role,
        each_set.group_index,
        each_set.set_seed,
        queries.clip_id,
        queries.account_index
    from each_set
    inner join {{ queries }} as queries on each_set.group_index = queries.group_index
),

members as (
    select
        group_index,
        set_seed,
        reference_index
    from {{ sets }}
    union distinct
    select
        group_index,
        0 as set_seed,
        reference_index
    from {{ sets }}
),

refs as (select distinct reference_index from members),

pairs as (
    select
        scored.clip_id,
        refs.reference_index,
        {{ cutline.list_item('scored.scores', 'refs.reference_index') }} as score
    from {{ ref('int_verification__clip_scores') }} as scored
    cross join refs
    where scored.clip_id in (select taken.clip_id from taken)
)

select
    taken.*,
    members.reference_index,
    pairs.score
from taken
inner join members on taken.group_index = members.group_index and taken.set_seed = members.set_seed
left join pairs on taken.clip_id = pairs.clip_id and members.reference_index = pairs.reference_index
