{# What is added up over any range of scores: all traffic, and its labelled and unknowable parts. #}
{% macro policy_measures() %}
    {{ return(['arrivals', 'positives', 'negatives', 'unknowns']) }}
{% endmacro %}

{#
    The backlog at the end of a day, from the columns day_number, arrived and arrived_to_date: the
    largest excess of arrivals over capacity in any run of days that ends on it. Such a run starts
    on a day that overflows, so other days may be left out of the relation.
#}
{% macro backlog(keys) -%}
    {%- set capacity = cutline.double(cutline.setting('review_capacity')) -%}
    greatest(0, arrived_to_date - {{ capacity }} * day_number - min(
        arrived_to_date - arrived - {{ capacity }} * (day_number - 1)
    ) over (partition by {{ keys | join(', ') }} order by day_number rows unbounded preceding))
{%- endmacro %}

{# First in, first out: the last item of a backlog waits until all of it has been reviewed. #}
{% macro days_to_clear(backlog) -%}
    cast(ceil(coalesce({{ cutline.ratio(backlog, cutline.setting('review_capacity')) }}, 0) - 1e-9) as bigint)
{%- endmacro %}

{% macro policy_cost(missed, false_blocks, reviewed) -%}
    {{ cutline.setting('costs.miss') }} * {{ missed }}
    + {{ cutline.setting('costs.false_block') }} * {{ false_blocks }}
    + {{ cutline.setting('costs.review') }} * {{ reviewed }}
{%- endmacro %}
