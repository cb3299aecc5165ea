{# The capacity so many days after the column day_key. NULL when there is none. #}
{% macro capacity_after(days) -%}
    {{ cutline.list_item(cutline.setting('week_capacity'), '(day_key + ' ~ days ~ ') % 7') }}
{%- endmacro %}

{# First in, first out: the last item of a day's backlog waits until all of it has been reviewed. #}
{% macro days_to_clear(backlog) -%}
    {%- set week %}({% for day in range(7) %}{{ ' + ' if day }}{{ cutline.capacity_after(day) }}{% endfor %}){% endset -%}
    {%- set left = '(' ~ backlog ~ ' - 1e-6)' -%}
    (case
        when {{ left }} > 0 then cast(7 * floor({{ left }} / {{ week }}) + 1
            {%- for days in range(1, 7) %}
            + case when {% for day in range(1, days + 1) %}{{ ' + ' if day > 1 }}{{ cutline.capacity_after(day) }}{% endfor %} < {{ left }} % {{ week }} then 1 else 0 end
            {%- endfor %} as bigint)
        else 0
    end)
{%- endmacro %}

{# The backlog at the end of a day: the largest excess of arrivals over capacity in any run of days
   up to it. Reads day_key, and `net`, the running total of arrivals less capacity. #}
{% macro backlog(keys) -%}
    (net - least(min(net) over (partition by {{ keys | join(', ') }} order by day_key), 0))
{%- endmacro %}

{# The share of each tie that overflow passes or blocks unseen. The relation has a row for each
   keys, day_key and review_key in the queue, with its arrivals and the day's `room`. Reviewers start
   with the events that the overflow rule would serve worst. #}
{% macro spilled_shares(relation, keys) -%}
    select {{ cutline.key_list(keys) }} day_key, review_key, least(excess / arrivals, 1) as spilled_share
    from (
        select
            *,
            sum(arrivals) over (
                partition by {{ cutline.key_list(keys) }} day_key
                order by case when {{ cutline.setting('overflow') }} = 'pass' then -review_key else review_key end
                rows unbounded preceding
            ) - room as excess
        from {{ relation }}
    ) as ordered
    where not {{ cutline.at_most('excess', 0) }}
{%- endmacro %}

{# An aggregate over days: the variance of `load`, raised where busy days come in runs. `week` is the sum
   of the last seven days' deviations from the mean. Were days independent, weeks would show the same
   variance; what they show beyond chance counts more than once, since few weeks understate it. #}
{% macro lasting_variance(load, week) -%}
    coalesce(var_samp({{ load }}), 0) + case
        when count(*) < 14 then 0
        else coalesce(greatest(150e0 / count(*), 1) * greatest(
            sum(case when day_number >= 7 then power({{ week }}, 2) end) / 7 * count(*) / (count(*) - 6) / (count(*) - 7)
            - 1.2e0 * var_samp({{ load }}),
            0
        ), 0)
    end
{%- endmacro %}
