with flagged as (
    select
        concat('lost_', main_loss) as topic,
        route_id,
        n_lost as badness,
        lost_share as estimate
    from {{ ref('occupancy__routes') }}
    where is_lost
    union all
    select
        'blank_when_full' as topic,
        route_id,
        full_share as badness,
        full_share as estimate
    from {{ ref('int_occupancy__blanks_compared') }}
    where is_blank_when_full
    union all
    select
        'route_worse' as topic,
        substr(comparisons.cohort, length('route=') + 1) as route_id,
        comparisons.difference as badness,
        comparisons.difference as estimate
    from {{ ref('occupancy__reading_comparisons') }} as comparisons
    inner join {{ ref('int_occupancy__models_ranked') }} as models
        on comparisons.model = models.model and models.is_recommended
    where
        comparisons.cohort_kind = 'route'
        and comparisons.baseline = 'base_rate'
        and comparisons.verdict = 'base_rate'
),

ranked as (
    select
        *,
        row_number() over (partition by topic order by badness desc, route_id asc) as place
    from flagged
)

select
    topic,
    count(*) as n_routes,
    max(case when place = 1 then route_id end) as worst_route,
    max(case when place = 1 then estimate end) as estimate,
    concat_ws(
        ', ',
        {% for place in range(1, 6) -%}
            max(case when place = {{ place }} then route_id end),
        {% endfor -%}
        case when count(*) > 5 then '...' end
    ) as route_names
from ranked
group by topic
