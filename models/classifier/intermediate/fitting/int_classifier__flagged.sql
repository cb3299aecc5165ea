{% set measures = cutline.policy_measures() %}
{% set keys = ['sample_id', 'action', 'rate'] %}

with actions as ({{ cutline.values_of(['review', 'block'], 'action', 'text') }}),

keyed as (
    select
        cells.*,
        actions.action,
        case actions.action when 'review' then cells.review_key else cells.block_key end as own_key
    from {{ ref('int_classifier__ranked_cells') }} as cells
    cross join actions
    where cells.day_key is null
),

placed as (
    select
        keyed.sample_id,
        keyed.action,
        cuts.cut,
        keyed.cluster_id,
        keyed.is_positive,
        case when keyed.cluster_id is null then keyed.arrivals / keyed.n_events end
            as arrivals_of_each,
        case
            when keyed.cluster_id is null then (keyed.positives + keyed.negatives) / keyed.n_events
        end
            as weight_of_each,
        {%- for measure in measures %}
            sum(keyed.{{ measure }}) as {{ measure }},
        {%- endfor %}
        sum(keyed.n_events) as n_events
    from keyed
    {{ cutline.join_range(
        ref('int_classifier__cuts') ~ ' as cuts',
        'keyed.sample_id = cuts.sample_id and keyed.action = cuts.action',
        'keyed.own_key', 'cuts.cut', 'cuts.next_cut'
    ) }}
    group by all
),

rates as ({{ cutline.searched_rates() }}),

cells as (
    select
        placed.sample_id,
        placed.action,
        rates.rate,
        placed.cluster_id,
        placed.cut,
        placed.n_events,
        case when rates.rate = 'load' then arrivals else positives end as hits_if_flagged,
        case when rates.rate = 'precision' then negatives else 0 end as misses_if_flagged,
        0 as hits_if_passed,
        case rates.rate when 'load' then arrivals when 'recall' then positives else 0 end
            as misses_if_passed
    from placed
    inner join rates on placed.action = rates.action
    where rates.rate <> 'recall' or placed.is_positive
),

levels as (
    select
        cuts.sample_id,
        cuts.action,
        rates.rate,
        cuts.cut
    from {{ ref('int_classifier__cuts') }} as cuts
    inner join rates on cuts.action = rates.action
),

sums as ({{ cutline.swept_sums('cells', 'levels', keys) }}),

totals as (
    select
        cuts.sample_id,
        cuts.action,
        {%- for measure in measures %}
            sum(coalesce(sum(placed.{{ measure }}), 0)) over from_top as {{ measure }},
        {%- endfor %}
        cuts.cut
    from {{ ref('int_classifier__cuts') }} as cuts
    left join placed
        on
            cuts.sample_id = placed.sample_id
            and cuts.action = placed.action
            and cuts.cut = placed.cut
    group by cuts.sample_id, cuts.action, cuts.cut
    window from_top as (
        partition by cuts.sample_id, cuts.action order by cuts.cut desc rows unbounded preceding
    )
)

select
    sums.*,
    {%- for measure in measures %}
        totals.{{ measure }},
    {%- endfor %}
    days.day_variance,
    days.campaign_variance,
    coalesce({{ cutline.dispersion() }}, 0) as dispersion,
    case
        when sums.rate <> 'load' then {{ cutline.rate_lower(cutline.setting('assurance'), {
            'miss_weight': "case when sums.rate = 'precision' then negative_weight else 0 end",
            'day_variance': 'day_variance',
            'campaign_variance': 'campaign_variance',
        }) }}
    end as rate_lower,
    case
        when sums.rate = 'recall' then {{ cutline.rate_lower(cutline.setting('assurance')) }}
    end as lower_over_accounts
from sums
inner join totals
    on sums.sample_id = totals.sample_id and sums.action = totals.action and sums.cut = totals.cut
left join {{ ref('int_classifier__flagged_days') }} as days
    on {{ cutline.same_keys(keys + ['cut'], 'sums', 'days') }}
inner join {{ ref('int_classifier__samples') }} as samples on sums.sample_id = samples.sample_id
inner join {{ ref('int_classifier__policy_splits') }} as splits
    on samples.split_id = splits.split_id
