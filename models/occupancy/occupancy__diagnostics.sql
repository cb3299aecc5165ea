{% set briers = {'brier': 'interval_weighted', 'brier_markov': 'markov', 'brier_live': 'live'} %}

with pair_slices as (
    select
        slice,
        description,
        cast(sum(n_pairs) as bigint) as n_pairs,
        {{ cutline.ratio(
            'sum(n_pairs * cast(ends_full as int))',
            'sum(case when ends_full is not null then n_pairs end)'
        ) }} as full_rate,
        {{ cutline.ratio(
            'sum(n_pairs * cast(starts_full as int))',
            'sum(case when starts_full is not null then n_pairs end)'
        ) }} as full_rate_before
    from {{ ref('int_occupancy__pairs_sliced') }}
    group by slice, description
),

errors as (
    select
        is_cell_seen,
        model,
        cast(sum(weight) as bigint) as n_labels,
        sum(weight * {{ cutline.squared_error('score', 'is_positive') }}) / sum(weight) as brier
    from {{ ref('int_occupancy__forecasts_counted') }}
    group by is_cell_seen, model
),

label_slices as (
    select
        case when is_cell_seen then 'seen_cells' else 'unseen_cells' end as slice,
        'Labels in a cell with ' || case when is_cell_seen then 'some' else 'no' end
        || ' evidence on earlier dates' as description,
        {% for column, model in briers.items() -%}
            max(case when model = '{{ model }}' then brier end) as {{ column }},
        {% endfor -%}
        max(n_labels) as n_labels
    from errors
    group by is_cell_seen
),

cells as (
    select
        'thin_cells' as slice,
        'Cells with at most 10 point labels' as description,
        point_count <= 10 as is_in_slice
    from {{ ref('occupancy__cells') }}
    union all
    select
        'cells_never_full' as slice,
        'Cells with no full point label' as description,
        point_full = 0 as is_in_slice
    from {{ ref('occupancy__cells') }}
),

cell_slices as (
    select
        slice,
        description,
        count(case when is_in_slice then 1 end) as n_cells,
        avg(cast(is_in_slice as int)) as share_of_cells
    from cells
    group by slice, description
)

select *
from pair_slices
full join label_slices using (slice, description)
full join cell_slices using (slice, description)
