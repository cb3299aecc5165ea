{# Each setting that limits a policy, and the column that it limits. #}
{% macro policy_limits() %}
    {{ return({
        'review_capacity': 'reviews_per_day_upper',
        'max_wait_days': 'max_wait_days_upper',
        'block_precision_floor': 'block_precision_lower',
        'min_recall': 'recall_lower',
    }) }}
{% endmacro %}

{# Select-list items, named after the row `sums`: the columns of `rate_sums` for these hits and
   misses, if they cluster as that row's do. `growth` supposes so many times the data. #}
{% macro sums_like(sums, hits, misses, growth='1') -%}
    {%- set share = growth ~ ' * ' ~ cutline.ratio(hits ~ ' + ' ~ misses, sums ~ '.hits + ' ~ sums ~ '.misses') -%}
    {%- set hit_size = cutline.ratio(sums ~ '.hit_squares', sums ~ '.hits') -%}
    {%- set miss_size = cutline.ratio(sums ~ '.miss_squares', sums ~ '.misses') -%}
    {{ growth }} * {{ hits }} as {{ sums }}_hits,
    {{ growth }} * {{ misses }} as {{ sums }}_misses,
    {{ growth }} * {{ hits }} * coalesce({{ hit_size }}, {{ miss_size }}) as {{ sums }}_hit_squares,
    {{ growth }} * {{ misses }} * coalesce({{ miss_size }}, {{ hit_size }}) as {{ sums }}_miss_squares,
    {{ growth }} * {{ sums }}.products
    * sqrt(greatest({{ cutline.ratio(hits ~ ' * ' ~ misses, sums ~ '.hits * ' ~ sums ~ '.misses') }}, 0)) as {{ sums }}_products,
    round({{ sums }}.n_events * {{ share }}, 6) as {{ sums }}_n_events,
    round({{ sums }}.n_clusters * {{ share }}, 6) as {{ sums }}_n_clusters,
    {{ sums }}.day_variance / {{ growth }} as {{ sums }}_day_variance,
    {{ sums }}.campaign_variance / {{ growth }} as {{ sums }}_campaign_variance
{%- endmacro %}

{# The lower limit of a rate, from the columns that `sums_like` names. #}
{% macro lower_of_sums(sums, level, miss_weight='0') -%}
    {%- set columns = {'miss_weight': miss_weight} -%}
    {%- for name in [
        'hits', 'misses', 'hit_squares', 'miss_squares', 'products', 'n_events', 'n_clusters',
        'day_variance', 'campaign_variance',
    ] -%}
        {%- do columns.update({name: sums ~ '_' ~ name}) -%}
    {%- endfor -%}
    {{ cutline.rate_lower(level, columns) }}
{%- endmacro %}

{# The variance between accounts of a count of hits, for each hit, from the columns of `rate_sums`.
   It is about 1 for rare, unweighted events that are independent, and is taken to be no less. #}
{% macro dispersion() -%}
    greatest(
        {{ cutline.ratio(
            'hit_squares * misses * misses - 2 * products * hits * misses + miss_squares * hits * hits',
            'hits * power(hits + misses, 2)'
        ) }},
        {{ cutline.ratio('misses', 'n_events') }}
    )
{%- endmacro %}

{# The limits of the mean daily load are the mean times and over this. Days are one sample, and
   accounts another. Reads reviews_per_day, load_variance, n_days, dispersion and queued_arrivals. #}
{% macro load_margin(level, growth='1') -%}
    exp(least(20, coalesce(sqrt((
        power(cutline_t_quantile({{ cutline.double('greatest(n_days * ' ~ growth ~ ' - 1, 1)') }}, {{ level }}), 2)
        * {{ cutline.ratio('load_variance', 'n_days * power(reviews_per_day, 2)') }}
        + power(cutline_t_quantile({{ cutline.infinity() }}, {{ level }}), 2) * {{ cutline.ratio('dispersion', 'queued_arrivals') }}
    ) / {{ growth }}), 0)))
{%- endmacro %}

{# The wait that 30 more days stay within, with a chance of `level`, if their mean load is `load`.
   A backlog is a CUSUM of each day's excess, so Siegmund's run length gives the highest that it
   will reach. Reads reviews_per_day, daily_variance, n_days and the longest wait that was seen. #}
{% macro wait_upper(load, level, capacity='capacity', variance='excess_variance', seen='max_wait_days') -%}
    {#- His is for normal days. Counts are skewed, here as a negative binomial is, and few days
        leave their variance in doubt, so it is raised by a standard error. -#}
    {%- set plain = 'greatest(' ~ variance ~ ' * (1 + sqrt(2e0 / n_days)), ' ~ load ~ ', 1e-9)' -%}
    {%- set skew = '(2 * greatest(daily_variance / greatest(reviews_per_day, 1e-9), 1) - 1)' -%}
    {%- set spread = 'sqrt(' ~ plain ~ ' + greatest(' ~ capacity ~ ' - ' ~ load ~ ', 0) * ' ~ skew ~ ' * 2 / 3)' -%}
    {%- set slack = 'greatest((' ~ capacity ~ ' - ' ~ load ~ ') / ' ~ spread ~ ', 1e-3)' -%}
    {%- set days = 'sqrt(30 / (1 - ' ~ level ~ '))' -%}
    {%- set backlog -%}
        {{ spread }} * (ln(1 + 2 * {{ slack }} * {{ days }} * (1 + {{ slack }} * {{ days }})) / (2 * {{ slack }}) - 1.166)
    {%- endset -%}
    (case
        when {{ capacity }} is null or {{ cutline.setting('overflow') }} <> 'carry' or reviews_per_day = 0 then 0
        else cast(greatest({{ seen }}, ceil({{ backlog }} / {{ capacity }})) as bigint)
    end)
{%- endmacro %}

{# Select-list items: whether the columns of `policy_limits` keep each limit. #}
{% macro limits_kept() -%}
    capacity is null or {{ cutline.at_most('reviews_per_day_upper', 'capacity') }} as keeps_review_capacity,
    max_wait_days_upper <= {{ cutline.setting('max_wait_days') }} as keeps_max_wait_days,
    blocked = 0 or {{ cutline.at_most(cutline.setting('block_precision_floor'), 'block_precision_lower') }} as keeps_block_precision_floor,
    {{ cutline.at_most(cutline.setting('min_recall'), 'recall_lower') }} as keeps_min_recall
{%- endmacro %}

{# Whether every limit is kept, but for those in `eased`. #}
{% macro keeps_limits(eased=[]) -%}
    ({% for setting in cutline.policy_limits() if setting not in eased %}{{ ' and ' if not loop.first }}keeps_{{ setting }}{% endfor %})
{%- endmacro %}

{# The order of choice. Among costs that differ only by rounding, the policy that interferes least. #}
{% macro cheapest_first() -%}
    cost <= least_cost * (1 + 1e-9) + 1e-9 desc nulls last, review_threshold desc, block_threshold desc
{%- endmacro %}
