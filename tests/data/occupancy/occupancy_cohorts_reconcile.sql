-- Each kind of cohort divides the same labels, and so do the seen and unseen cells.
with briers as (
    select * from {{ ref('occupancy__metrics') }}
    where metric = 'brier'
),

parts as (
    select
        cohort_kind as division,
        sum(n_events) as n_events,
        sum(n_events * estimate) as error
    from briers
    where model = 'interval_weighted'
    group by cohort_kind
    union all
    select
        'cells' as division,
        sum(n_labels) as n_events,
        sum(n_labels * brier) as error
    from {{ ref('occupancy__diagnostics') }}
    where slice in ('seen_cells', 'unseen_cells')
)

select 'divisions' as cohort from parts
having
    count(error) not in (0, 6)
    or max(n_events) != min(n_events)
    or max(error) - min(error) > 1e-9 * max(n_events)
union all
select cohort
from ({{ cutline.differing(
    ref('occupancy__gates'), 'briers', ['cohort'], ['n_events', 'n_positives', 'n_dates']
) }}) as differences
