{% set measures = cutline.policy_measures() %}
{% set sums = measures + [
    'n_labelled', 'n_clusters', 'positive_squares', 'products', 'negative_squares'
] %}
{% set confidence = cutline.setting('confidence') %}

with totals as (
    select * from {{ ref('int_classifier__level_totals') }}
    where day_number is null
),

clustered as (
    select
        *,
        (sum(positives) over from_top) - positives as positives_above,
        (sum(negatives) over from_top) - negatives as negatives_above,
        (sum(n_labelled) over from_top) - n_labelled as labelled_above
    from totals
    where cluster_id is not null
    window
        from_top as (partition by split_id, cluster_id order by cut desc rows unbounded preceding)
),

-- What each level adds to the clusters' sums of squares. An event with no id is its own cluster.
increments as (
    select
        split_id,
        cut,
        {{ measures | join(', ') }},
        n_labelled,
        case when n_labelled > 0 and labelled_above = 0 then 1 else 0 end as n_clusters,
        positives * (positives + 2 * positives_above) as positive_squares,
        positives * (negatives + negatives_above) + negatives * positives_above as products,
        negatives * (negatives + 2 * negatives_above) as negative_squares
    from clustered
    union all
    select
        split_id,
        cut,
        {{ measures | join(', ') }},
        n_labelled,
        n_labelled as n_clusters,
        positive_squares,
        0 as products,
        negative_squares
    from totals
    where cluster_id is null
),

flagged as (
    select
        levels.split_id,
        {%- for column in sums %}
            sum(coalesce(sum(increments.{{ column }}), 0)) over from_top as {{ column }},
        {%- endfor %}
        levels.cut
    from {{ ref('int_classifier__levels') }} as levels
    left join increments on levels.split_id = increments.split_id and levels.cut = increments.cut
    group by levels.split_id, levels.cut
    window
        from_top as (partition by levels.split_id order by levels.cut desc rows unbounded preceding)
),

effective as ({{ cutline.effective_positives('flagged', confidence) }})

select
    split_id,
    cut,
    {%- for measure in measures %}
        {{ measure }},
        max({{ measure }}) over (partition by split_id) as all_{{ measure }},
    {%- endfor %}
    {{ cutline.ratio('positives + negatives', 'n_effective') }} as design_effect,
    {{ cutline.clopper_pearson_lower('rate * n_effective', 'n_effective', confidence) }}
        as precision_lower
from effective
