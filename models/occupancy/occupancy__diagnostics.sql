{% set briers = {
    'brier': 'interval_weighted', 'brier_markov': 'markov', 'brier_live': 'live',
    'brier_timetable': 'timetable'
} %}

with pair_slices as (
    select
        slice,
        cast(sum(n_pairs) as bigint) as n_pairs,
        {{ cutline.ratio('sum(n_ends_full)', 'sum(n_ends_known)') }} as full_rate,
        {{ cutline.ratio('sum(n_starts_full)', 'sum(n_starts_known)') }} as full_rate_before
    from {{ ref('int_occupancy__pairs_sliced') }}
    group by slice
),

errors as (
    select slice, {{ briers.values() | join(', ') }}, n_labels
    from {{ ref('int_occupancy__pairs_sliced') }}
    where n_labels is not null
    union all
    select
        case when is_cell_seen then 'seen_cells' else 'unseen_cells' end as slice,
        {{ briers.values() | join(', ') }},
        n_labels
    from {{ ref('int_occupancy__errors_summed') }}
    where is_label
    union all
    select
        'hidden_vehicle' as slice,
        {{ briers.values() | join(', ') }},
        n_labels
    from {{ ref('int_occupancy__errors_summed') }}
    where follows_hidden_bus
),

label_slices as (
    select
        slice,
        {% for column, model in briers.items() -%}
            {{ cutline.ratio('sum(' ~ model ~ ')', 'sum(n_labels)') }} as {{ column }},
        {% endfor -%}
        cast(sum(n_labels) as bigint) as n_labels
    from errors
    group by slice
),

cells as (
    {% for slice, table, condition in [
        ('thin_cells', 'cells', 'point_count <= 10'),
        ('cells_never_full', 'cells', 'point_full = 0'),
        ('thin_half_hours', 'half_hours', 'n_labels <= 10'),
        ('half_hours_never_full', 'half_hours', 'n_full = 0'),
    ] %}
        {{ 'union all' if not loop.first }}
        select
            '{{ slice }}' as slice,
            {{ condition }} as is_in_slice
        from {{ ref('occupancy__' ~ table) }}
    {% endfor %}
),

cell_slices as (
    select
        slice,
        count(case when is_in_slice then 1 end) as n_cells,
        avg(cast(is_in_slice as int)) as share_of_cells
    from cells
    group by slice
),

slices as (
    select *
    from pair_slices
    full join label_slices using (slice)
    full join cell_slices using (slice)
),

named as (
    select
        {{ cutline.note(
            "concat('slice_', regexp_replace(slice, '_[0-9]+$', ''))",
            subject='slice',
            n_affected="try_cast(regexp_extract(slice, '[0-9]+$', 0) as int)"
        ) }}
    from slices
),

worded as (
    {{ cutline.worded_notes('named', ref('occupancy_sentences')) }}
)

select
    slices.slice,
    worded.message as description,
    slices.n_pairs,
    slices.full_rate,
    slices.full_rate_before,
    slices.brier,
    slices.brier_markov,
    slices.brier_live,
    slices.n_labels,
    slices.n_cells,
    slices.share_of_cells,
    slices.brier_timetable
from slices
inner join worded
    on slices.slice = worded.subject
