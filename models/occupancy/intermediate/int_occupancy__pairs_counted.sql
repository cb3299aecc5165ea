select
    route_id,
    cast(observed_at as date) as service_date,
    {{ cutline.time_band('observed_at', cutline.setting('time_bands')) }} as time_band,
    stop_seq,
    step,
    n_candidates,
    outcome = 'point' as is_point,
    count(*) as n_pairs,
    count(case when seats = 0 then 1 end) as n_full
from {{ ref('int_occupancy__polls_paired') }}
where outcome in ('point', 'interval')
group by all
