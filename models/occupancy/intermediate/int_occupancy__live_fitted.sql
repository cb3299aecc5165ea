with blocks as (
    select {{ cutline.share_out() }}
        route_id,
        situation,
        {{ cutline.pack(['date_number', 'is_full'] + cutline.live_terms()) }} as labels
    from {{ ref('int_occupancy__labels_described') }}
    group by route_id, situation
),

fitted as (
    select
        blocks.route_id,
        blocks.situation,
        {{ cutline.unpack('cutline_fit_live(blocks.labels, dates.date_number)') }} as weights
    from blocks
    cross join (
        select max(date_number) as date_number from {{ ref('int_occupancy__dates_numbered') }}
    ) as dates
)

select route_id, situation, weights.* from fitted
