with sampled as (
    select
        samples.sample_id,
        cells.day_key,
        cells.cluster_id,
        cells.positives,
        cells.negatives,
        cells.n_events
    from {{ ref('int_classifier__cells') }} as cells
    inner join {{ ref('int_classifier__samples') }} as samples on cells.split_id = samples.split_id
    where
        {{ cutline.is_chosen_on('samples', 'cells.fold') }}
        and (cells.day_key is not null or cells.positives > 0)
),

of_accounts as (
    select * from sampled
    where day_key is null
),

of_days as (
    select * from sampled
    where day_key is not null
)

select * from ({{ cutline.campaign_variance('of_accounts', 'of_days', 'sample_id') }}) as campaigns
