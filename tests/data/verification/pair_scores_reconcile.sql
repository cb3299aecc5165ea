-- DTW scores each needed pair and no other. A supplied score is kept, or counted under a reason.
with references_by_account as (
    select
        account_id,
        count(*) as n_references,
        count(*) filter (where split = 'dev') as n_dev
    from {{ ref('int_verification__references') }}
    group by account_id
),

totals as (
    select
        sum(n_references) as n_references,
        sum(n_dev) as n_dev
    from references_by_account
),

needed as (
    select
        coalesce(sum(case
            when clips.kind in ('non_speech', 'mimic') and clips.split = 'dev'
                then totals.n_references
            else totals.n_dev + coalesce(own.n_references - own.n_dev, 0)
        end), 0) as n_needed
    from {{ ref('int_verification__clips') }} as clips
    left join references_by_account as own on clips.account_id = own.account_id
    cross join totals
    where clips.kind <> 'reference'
),

supplied as (
    select
        coalesce(sum(n_pairs), 0) as n_counted,
        coalesce(sum(n_pairs) filter (where outcome = 'kept'), 0) as n_kept
    from {{ ref('verification__supplied_pairs') }}
),

counts as (
    select
        needed.n_needed,
        supplied.n_counted,
        supplied.n_kept,
        (select count(*) from {{ ref('stg_verification__pair_scores') }}) as n_supplied,
        (select count(*) from {{ ref('verification__pair_scores') }}) as n_scored
    from needed
    cross join supplied
)

select * from counts
where n_counted <> n_supplied or n_scored <> case when n_supplied > 0 then n_kept else n_needed end
