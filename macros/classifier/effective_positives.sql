{#
    The relation with `rate`, its share of positives, and Korn and Graubard's `n_effective` at a
    one-sided level. It has positives, negatives, n_labelled and n_clusters, and the sums over
    clusters of positive_squares, negative_squares and products.
#}
{% macro effective_positives(relation, level) %}
with rates as (
    select
        *,
        {{ cutline.ratio('positives', 'positives + negatives') }} as rate
    from {{ relation }}
),

variances as (
    select
        *,
        {{ cutline.ratio('n_clusters', 'n_clusters - 1') }} * {{ cutline.ratio(
            'power(1 - rate, 2) * positive_squares - 2 * rate * (1 - rate) * products + power(rate, 2) * negative_squares',
            'power(positives + negatives, 2)'
        ) }} as rate_variance
    from rates
)

select
    *,
    case
        when n_clusters > 0 then {{ cutline.effective_events('rate', 'rate_variance', 'n_labelled', 'n_clusters', level) }}
    end as n_effective
from variances
{% endmacro %}
