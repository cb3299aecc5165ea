with blocks as (
    select
        {{ cutline.share_out() }} route_number,
        situation,
        {{ cutline.pack(['date_number', 'is_full'] + cutline.live_terms()) }} as labels
    from {{ ref('int_occupancy__labels_described') }}
    group by route_number, situation
),

tomorrow as (
    select max(date_number) as date_number from {{ ref('int_occupancy__dates_numbered') }}
),

fitted as (
    select
        blocks.route_number,
        blocks.situation,
        {{ cutline.unpack('cutline_fit_live(blocks.labels, tomorrow.date_number)') }} as weights
    from blocks
    cross join tomorrow
)

select
    fitted.route_number,
    fitted.situation,
    weights.*
from fitted
