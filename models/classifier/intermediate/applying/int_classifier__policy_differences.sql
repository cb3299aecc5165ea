{% set level = '(1 + ' ~ cutline.setting('confidence') ~ ') / 2' %}

with margins as (
    select
        *,
        case when metric = 'cost' then to_a_day else 1 / total_size end as scale,
        cutline_t_quantile({{ cutline.double('nullif(n_units - 1, 0)') }}, {{ level }}) * sqrt(
            (greatest(squares - 2 * gap * sized + gap * gap * size_squares, 0) + doubt)
            * {{ cutline.ratio('n_units', 'n_units - 1') }}
        ) as margin
    from {{ ref('int_classifier__paired_sums') }}
    inner join {{ ref('int_classifier__compared_runs') }} using (run_id)
    left join {{ ref('int_classifier__day_differences') }} using (run_id, baseline, metric)
)

select
    model,
    baseline,
    split,
    metric,
    scale * total as estimate,
    scale * rival_total as baseline_estimate,
    scale * (total - rival_total) as difference,
    {%- for end, sign in {'lower': '-', 'upper': '+'}.items() %}
        scale * (total - rival_total {{ sign }} case
            when margin is not null then greatest(margin, day_margin {{ sign }} day_shift)
        end) as ci_{{ end }},
    {%- endfor %}
    n_events,
    cast(n_positives as bigint) as n_positives,
    cast(n_units as bigint) as n_clusters
from margins
