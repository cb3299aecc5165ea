with counts as (
    select
        service_date,
        step,
        starts_full,
        sum(n_pairs) as n_pairs,
        sum(n_full) as n_full,
        max(trained_through) as trained_through,
        {{ cutline.double('0.5') }} as prior_a,
        {{ cutline.double('0.5') }} as prior_b
    from {{ ref('int_occupancy__transitions_counted') }}
    where n_pairs > 0
    group by service_date, step, starts_full
)

-- A thousandth of a pseudo-observation keeps the fit defined where no bus has been full.
select * from ({{ cutline.fitted_transitions('counts', [], '0.001') }}) as fitted
