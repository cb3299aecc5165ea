-- Counters that fall silent on full buses hide those from every model, and from its score too.
with counted as (
    select
        {% for name, condition in {'full': 'starts_full', 'other': 'not starts_full'}.items() -%}
            sum(case when {{ condition }} then n_pairs end) as n_{{ name }},
            sum(case when {{ condition }} and ends_full is null then n_pairs else 0 end)
            / sum(case when {{ condition }} then n_pairs end) as {{ name }}_share,
        {% endfor -%}
        route_number
    from {{ ref('int_occupancy__pairs_counted') }}
    where outcome in ('point', 'interval', 'seats_unknown')
    group by route_number
)

select
    routes.route_id,
    counted.full_share,
    -- A gap this wide takes about a tenth off the full rate. The margin is three standard errors
    -- at their widest, since every route is tested.
    coalesce(
        counted.full_share - counted.other_share
        > 0.1e0 + 1.5e0 * sqrt(1 / counted.n_full + 1 / counted.n_other),
        false
    ) as is_blank_when_full
from counted
inner join {{ ref('int_occupancy__routes_numbered') }} as routes
    on counted.route_number = routes.route_number
