{# What is added up over any range of scores. `arrivals` is all the traffic, and `judged` the part
   that is old enough for its labels to count. `stakes` is what missing the positives would cost. #}
{% macro policy_measures() %}
    {{ return(['arrivals', 'judged', 'positives', 'negatives', 'unknowns', 'stakes']) }}
{% endmacro %}

{% macro policy_cost(missed_stakes, false_blocks, reviewed) -%}
    ({{ missed_stakes }} + {{ cutline.setting('costs.false_block') }} * {{ false_blocks }} + {{ cutline.setting('costs.review') }} * {{ reviewed }})
{%- endmacro %}

{% macro backtest_folds() %}
    {{ return(5) }}
{% endmacro %}

{# Whether a sample is chosen on a fold: on all of them, on the earlier ones, or on the others. #}
{% macro is_chosen_on(sample, fold) -%}
    ({{ sample }}.fold = 0 or {{ fold }} < {{ sample }}.fold or ({{ fold }} > {{ sample }}.fold and not {{ sample }}.is_forward))
{%- endmacro %}

{# Days from a Monday, so that the remainder by 7 is the weekday. Events with no time share day 0. #}
{% macro day_key(time) -%}
    coalesce({{ cutline.days_between("'1900-01-01'", time) }} + 700000, 0)
{%- endmacro %}

{# The share of hits, if all the unknown events that could be misses are. #}
{% macro worst_share(hits, misses, possible_misses) -%}
    {{ cutline.ratio(hits, hits ~ ' + ' ~ misses ~ ' + ' ~ possible_misses) }}
{%- endmacro %}

{% macro best_share(hits, misses, possible_hits) -%}
    (1 - {{ cutline.worst_share(misses, hits, possible_hits) }})
{%- endmacro %}

{# The rows of `relation` that keep at most `most` of its distinct values of `cut` within the keys,
   evenly spaced by rank. The lowest opens the first step, and the highest has the last to itself. #}
{% macro thinned_cuts(relation, keys, most) -%}
    select {{ cutline.key_list(keys) }} min(cut) as cut
    from (
        select
            *,
            floor(
                (row_number() over (partition by {{ keys | join(', ') }} order by cut) - 1) * {{ most - 1 }}
                / greatest(count(*) over (partition by {{ keys | join(', ') }}) - 1, 1)
            ) as step
        from (select distinct {{ cutline.key_list(keys) }} cut from {{ relation }}) as distinct_cuts
    ) as steps
    group by {{ cutline.key_list(keys) }} step
{%- endmacro %}

{# What a candidate and a tested policy both report. #}
{% macro policy_figures() %}
    {{ return([
        'blocked', 'false_blocks', 'block_precision', 'recall', 'missed', 'reviewed', 'reviews_per_day', 'cost', 'cost_per_day',
    ]) }}
{% endmacro %}
