{# One-sided limits of hits / (hits + misses), as expressions over sums across clusters, so they
   also work on running sums. They read the columns of `rate_sums`; `sums` maps any of those names
   to another expression. Both are NULL with no events.

   Where hits and misses are weighted differently, as precision's are when negatives were
   undersampled, `sums` should also give `hit_weight` and `miss_weight`: what one more of each would
   weigh. A sample that holds none cannot tell.

   Where events also come together in other ways, `sums` may give a `day_variance` to use if it is
   larger than the clusters', and a `campaign_variance` to add (campaigns.sql). #}
{% macro rate_upper(level, sums={}) -%}
    {{ cutline.upper_share('hit', 'miss', level, sums) }}
{%- endmacro %}

{% macro rate_lower(level, sums={}) -%}
    (1 - {{ cutline.upper_share('miss', 'hit', level, sums) }})
{%- endmacro %}

{# Select-list items that aggregate one row for each cluster, or for `copies` equal clusters. #}
{% macro rate_sums(hits='hits', total='total', events='total', copies='1') -%}
    {%- set x = cutline.double(hits) -%}
    {%- set y = 'greatest(' ~ cutline.double(total) ~ ' - ' ~ x ~ ', 0)' -%}
    sum({{ copies }} * {{ x }}) as hits,
    sum({{ copies }} * {{ y }}) as misses,
    sum({{ copies }} * {{ x }} * {{ x }}) as hit_squares,
    sum({{ copies }} * {{ y }} * {{ y }}) as miss_squares,
    sum({{ copies }} * {{ x }} * {{ y }}) as products,
    sum({{ copies }} * {{ cutline.double(events) }}) as n_events,
    cast(sum({{ copies }}) as bigint) as n_clusters
{%- endmacro %}

{# The variance of x / (x + y) between clusters, per unit of p (1 - p), from sums of squares and
   products. The 1e-12 keeps out what rounding leaves of a sum that is 0. #}
{% macro variance_between(x, y, xx, yy, xy) -%}
    case
        when least({{ x }}, {{ y }}) > 1e-12 * ({{ x }} + {{ y }})
            then ({{ xx }} * {{ y }} / {{ x }} - 2 * {{ xy }} + {{ yy }} * {{ x }} / {{ y }}) / power({{ x }} + {{ y }}, 2)
        else 0
    end
{%- endmacro %}

{# Clopper and Pearson's upper limit of one side's share, at an effective number of events. The
   variances are per unit of p (1 - p), so each is the reciprocal of such a number. #}
{% macro upper_share(side, other, level, sums) -%}
    {%- set columns = {'hit': 'hits', 'miss': 'misses'} -%}
    {%- set x = cutline.double(sums.get(columns[side], columns[side])) -%}
    {%- set y = cutline.double(sums.get(columns[other], columns[other])) -%}
    {%- set xx = cutline.double(sums.get(side ~ '_squares', side ~ '_squares')) -%}
    {%- set yy = cutline.double(sums.get(other ~ '_squares', other ~ '_squares')) -%}
    {%- set xy = cutline.double(sums.get('products', 'products')) -%}
    {%- set events = 'nullif(' ~ cutline.double(sums.get('n_events', 'n_events')) ~ ', 0)' -%}
    {%- set clusters = cutline.double(sums.get('n_clusters', 'n_clusters')) -%}
    {%- set total = 'nullif(' ~ x ~ ' + ' ~ y ~ ', 0)' -%}

    {%- set between = cutline.variance_between(x, y, xx, yy, xy) -%}

    {#- Korn and Graubard's. One cluster shows no variance, so it counts as one event. -#}
    {%- set seen -%}
        greatest(1 / {{ events }}, case
            when {{ clusters }} <= 1 then 1
            else {{ between }} * {{ clusters }} / ({{ clusters }} - 1) * (1 - 1 / {{ events }}) * power(
                cutline_t_quantile({{ clusters }} - 1, {{ cutline.double(level) }})
                / nullif(cutline_t_quantile({{ events }} - 1, {{ cutline.double(level) }}), 0),
                2
            )
        end)
    {%- endset -%}

    {#- If whole clusters went one way together. -#}
    {%- set worst -%}
        greatest(({{ xx }} + 2 * {{ xy }} + {{ yy }}) / {{ total }}, {{ sums.get(side ~ '_weight', 0) }}) / {{ total }}
    {%- endset -%}

    {#- The effective number of clusters on this side. While they are few, they say little of how it
        clusters, and a sample that lacks the heaviest ones understates the variance that they add. -#}
    {%- set k = '(case when ' ~ xx ~ ' > 0 then ' ~ x ~ ' * ' ~ x ~ ' / ' ~ xx ~ ' else 0 end)' -%}

    {%- set variance -%}
        {{ seen }}
        + exp(-{{ k }} / 3) * greatest({{ worst }} - {{ seen }}, 0)
        + 10 / ({{ k }} + 2) * greatest(least({{ between }}, {{ worst }}) - 1 / {{ events }}, 0)
    {%- endset -%}

    cutline_binomial_upper(
        {{ x }} / {{ total }},
        {%- if 'day_variance' in sums %}
        1 / nullif(greatest(
            {{ variance }},
            greatest({{ between }}, 1 / {{ events }}, {{ sums['day_variance'] }}) + {{ sums.get('campaign_variance', 0) }}
        ), 0),
        {%- else %}
        1 / ({{ variance }}),
        {%- endif %}
        {{ cutline.double(level) }}
    )
{%- endmacro %}
