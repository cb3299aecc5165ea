{{ config(materialized='ephemeral') }}

-- A campaign hits many accounts on one day, so accounts alone can make a rate look too sure.
-- `worth` is the number of independent events that would vary as much as the days do.
with days as (
    {%- for rate, (hits, total) in {
        'recall': ('flagged_positives', 'positives'),
        'block_precision': ('blocked_positives', 'blocked_labels'),
    }.items() %}
        select
            run_id,
            '{{ rate }}' as rate,
            sum({{ hits }}) as day_hits,
            sum({{ total }}) as day_total
        from {{ ref('int_classifier__run_days') }}
        where {{ total }} > 0
        group by run_id, day_key
        {{ 'union all' if not loop.last }}
    {%- endfor %}
),

sums as (
    select
        run_id,
        rate,
        {{ cutline.rate_sums('day_hits', 'day_total', 'null') }}
    from days
    group by run_id, rate
),

spread as (
    select
        *,
        {{ cutline.dispersion() }} as dispersion
    from sums
    where n_clusters > 1 and least(hits, misses) > 1e-9 * (hits + misses)
)

select
    run_id,
    rate,
    '(all)' as segment,
    misses / dispersion * (n_clusters - 1) / n_clusters as worth,
    -- With fewer, Student's quantile would let no short test confirm anything.
    {{ cutline.double('greatest(n_clusters - 1, 4)') }} as degrees
from spread
where dispersion > 1e-6 * misses / (hits + misses)
