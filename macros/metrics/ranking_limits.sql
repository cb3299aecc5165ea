{# Each row of `percentiled` once for either end (1 upper, -1 lower), with `unseen_limit`: how far
   a ranking metric may lie that way, allowing for a kind of event that the sample lacks and that no
   bootstrap can draw. It is NULL for other metrics.

   A third of such an event is added at the far end of the scale, and the limit is a quantile of the
   beta distribution with the resulting mean and variance. `event_share` and `cluster_share` are the
   parts of a class that one event and one cluster make up. As for a rate, the event counts as a whole
   cluster until several clusters have been seen on its side. Where scores tie at the top, the far end
   is `best_case`. #}
{% macro unseen_limits(percentiled, level) -%}
    with unseen__ends as (
        select
            *,
            case
                when metric in ('{{ cutline.probability_metric_names() | join("', '") }}') then null
                when side = 1 and estimate is not null then least(estimate - least({{ cutline.possible_bias('estimate') }}, 0), 1)
                else 1 - estimate
            end as seen,
            case when side = 1 then coalesce(best_case, 1) else 1 end as far_end,
            case
                when side = -1 then event_share
                -- Its threshold sits just under a positive, so the next is missed more often.
                when metric = 'min_dcf' then 3 * event_share
                -- A negative that outweighs whole clusters of positives can only lower a precision.
                else least(event_share, cluster_share)
            end as one_event
        from {{ percentiled }}
        cross join ({{ cutline.values_of([-1, 1], 'side', 'int') }}) as sides
    ),

    unseen__doubts as (
        select
            *,
            -- The 1e-12 keeps rounding out of a perfect score.
            exp(-seen * seen / (percentiles.variance + cluster_share * seen * seen + 1e-12) / 3) as doubt
        from unseen__ends
    ),

    unseen__shares as (
        select *, 1 - 3 / (3 + one_event + doubt * greatest(cluster_share - one_event, 0)) as added
        from unseen__doubts
    ),

    unseen__moments as (
        select
            *,
            seen + added * greatest(far_end - seen, 0) as beta_mean,
            power(added * greatest(far_end - seen, 0), 2) * (1 - added) / (added + {{ cutline.ratio(1, 3) }})
            + percentiles.variance * power(
                cutline_t_quantile(greatest(1 / cluster_share - 1, 1), {{ level }})
                / cutline_t_quantile({{ cutline.infinity() }}, {{ level }}),
                2
            ) as beta_variance
        from unseen__shares
    ),

    unseen__sizes as (
        select *, greatest({{ cutline.ratio('beta_mean * (1 - beta_mean)', 'beta_variance') }} - 1, 1e-3) as beta_size
        from unseen__moments
    )

    select
        *,
        (1 - side) / 2 + side * case
            when added is not null and seen > 1 - 1e-12 then 1
            when beta_variance < 1e-24 then seen
            else cutline_beta_quantile(beta_mean * beta_size, (1 - beta_mean) * beta_size, {{ level }})
        end as unseen_limit
    from unseen__sizes
{%- endmacro %}
