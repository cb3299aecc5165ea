{# A campaign is many positives on one day or in one account, which are caught or missed together.
   Variances here are per unit of p (1 - p), as `rate_lower` takes them. #}

{# Student's quantile on at least 4 degrees, or no short test could confirm anything. #}
{% macro t_over_days(n_days, level) -%}
    cutline_t_quantile({{ cutline.double('greatest(' ~ n_days ~ ' - 1, 4)') }}, {{ cutline.double(level) }})
{%- endmacro %}

{# The variance of a rate with days as the sample, from their `rate_sums`, and 0 with one day. #}
{% macro variance_over_days(level) -%}
    {%- set level = cutline.double(level) -%}
    case
        when n_clusters > 1
            then {{ cutline.variance_between('hits', 'misses', 'hit_squares', 'miss_squares', 'products') }}
            * n_clusters / (n_clusters - 1) * power(coalesce({{ cutline.ratio(
                cutline.t_over_days('n_clusters', level),
                'cutline_t_quantile(' ~ cutline.infinity() ~ ', ' ~ level ~ ')',
            ) }}, 1), 2)
        else 0
    end
{%- endmacro %}

{# For each key, `campaign_variance`: what campaigns may add to the variance of recall, at any
   threshold. A few that were all caught show no spread, yet say little of the next one.

   `accounts` has the key, cluster_id, positives and n_events, and `days` the key, day_key, positives
   and negatives. A `worst` is the variance if whole events, accounts or days went one way. #}
{% macro campaign_variance(accounts, days, key) -%}
    with campaigns__accounts as (
        select
            {{ key }},
            sum(positives) as own_positives,
            sum(positives * positives / n_events) as event_squares,
            case when cluster_id is null then sum(n_events) else 1 end as copies,
            cluster_id is null as is_anonymous
        from {{ accounts }}
        where positives > 0
        group by {{ key }}, cluster_id
    ),

    campaigns__of_accounts as (
        select
            {{ key }},
            sum(own_positives) as positives,
            sum(event_squares) / power(sum(own_positives), 2) as worst_of_events,
            sum(case when is_anonymous then event_squares else own_positives * own_positives end)
            / power(sum(own_positives), 2) as worst_of_accounts,
            1e0 / sum(copies) as even_accounts
        from campaigns__accounts
        group by {{ key }}
    ),

    campaigns__days as (
        select
            {{ key }},
            {%- for measure in ['positives', 'negatives'] %}
            {{ cutline.ratio('sum(' ~ measure ~ ')', 'sum(sum(' ~ measure ~ ')) over (partition by ' ~ key ~ ')') }}
                as share_of_{{ measure }}{{ ',' if loop.first }}
            {%- endfor %}
        from {{ days }}
        where positives + negatives > 0
        group by {{ key }}, day_key
    ),

    -- A day that is busy with negatives too is no campaign.
    campaigns__of_days as (
        select
            {{ key }},
            sum(power(share_of_positives, 2)) as worst_of_days,
            least(
                sum(power(share_of_positives - share_of_negatives, 2)),
                sum(power(share_of_positives, 2)) - 1e0 / count(*)
            ) as uneven_days
        from campaigns__days
        group by {{ key }}
    ),

    campaigns__excess as (
        select
            *,
            greatest(worst_of_accounts - even_accounts - worst_of_events, 0) as excess_of_accounts,
            greatest(uneven_days - worst_of_accounts, 0) as excess_of_days
        from campaigns__of_accounts
        inner join campaigns__of_days using ({{ key }})
    )

    -- The excess counts in full once it is half of the whole, and fades as campaigns become many.
    select
        {{ key }},
        positives,
        worst_of_events,
        {%- for unit in ['accounts', 'days'] %}
        {{ '+ ' if not loop.first }}excess_of_{{ unit }} * least(2 * excess_of_{{ unit }} / worst_of_{{ unit }}, 1)
        * exp(-1 / worst_of_{{ unit }} / 50)
        {%- endfor %} as campaign_variance
    from campaigns__excess
{%- endmacro %}
