-- An isotonic fit keeps the number of fulls among the labels that it was fitted on, and the
-- published chains are those of the last fit.
with labels as (
    select
        markov_raw,
        count(*) as n_labels,
        count(case when is_full then 1 end) as n_full
    from {{ ref('int_occupancy__targets_forecast') }}
    where is_label
    group by markov_raw
    union all
    -- The two that keep the fit off 0 and 1.
    select added.* from (values (0e0, 1, 1), (1e0, 1, 0)) as added (markov_raw, n_labels, n_full)
),

steps as (
    select
        *,
        1 as fit
    from {{ ref('occupancy__isotonic_steps') }}
),

keyed as (
    select
        *,
        1 as fit
    from labels
),

applied as (
    {{ cutline.isotonic_apply('keyed', 'steps', ['fit'], 'markov_raw') }}
),

expected as (
    select
        'fulls' as figure,
        case when sum(n_labels) - 2 >= 50 and sum(n_full) - 1 >= 5 then sum(n_full) end as total
    from labels
    {% for rate in ['a', 'b'] %}
        union all
        select
            '{{ rate }}' as figure,
            sum(fitted.{{ rate }}) as total
        from {{ ref('int_occupancy__transitions_fitted') }} as fitted
        inner join {{ ref('int_occupancy__dates_numbered') }} as dates
            on fitted.service_date = dates.service_date and dates.is_tomorrow
    {% endfor %}
),

found as (
    select
        'fulls' as figure,
        sum(n_labels * calibrated) as total
    from applied
    union all
    select
        'a' as figure,
        sum(p_available_to_full) as total
    from {{ ref('occupancy__transitions') }}
    union all
    select
        'b' as figure,
        sum(p_full_to_available) as total
    from {{ ref('occupancy__transitions') }}
)

{{ cutline.differing('expected', 'found', ['figure'], ['total'], '1e-6') }}
