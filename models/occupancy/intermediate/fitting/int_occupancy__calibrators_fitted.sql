with scores as (
    select
        date_number,
        markov_raw as score,
        count(*) as n_labels,
        count(case when is_full then 1 end) as n_full
    from {{ ref('int_occupancy__targets_forecast') }}
    where is_label
    group by date_number, markov_raw
),

block as (
    select {{ cutline.pack(['date_number', 'score', 'n_labels', 'n_full']) }} as labels
    from scores
    having count(*) > 0
),

pieces as (
    select
        {{ cutline.unpack('cutline_isotonic_by_date(block.labels, dates.date_number)') }} as piece
    from block
    cross join {{ ref('int_occupancy__dates_numbered') }} as dates
    where dates.is_tomorrow
)

select piece.*
from pieces
where piece.n_labels >= 50 and piece.n_full >= 5
