{# The confusion counts of `score >= threshold` at each distinct score, and at +infinity.
   `positives` and `negatives` are the weights at that very score. A count is NULL where an event
   with no label could belong to it. On DuckDB, with no keys, the thresholds come in falling order. #}
{% macro threshold_counts(relation, keys) -%}
    {%- set score, weight = cutline.double('score'), cutline.double('weight') -%}
    {#- Not a CTE, which DuckDB would store because it is read more than once. #}
    {%- set events -%}
        (
            select
                {{ cutline.key_list(keys) }}
                {{ score }} as threshold,
                case when is_positive then {{ weight }} else 0 end as positives,
                case when not is_positive then {{ weight }} else 0 end as negatives
            from {{ relation }}
            where weight > 0
        ) as counts__events
    {%- endset -%}
    with counts__classes as (
        select
            {{ cutline.key_list(keys) }} is_positive,
            {{ cutline.sum_part(score) }} as part,
            sum({{ weight }}) as total,
            min({{ score }}) as lowest,
            max({{ score }}) as highest
        from {{ relation }}
        where weight > 0
        group by all
    ),

    counts__totals as (
        select
            {{ cutline.key_list(keys) }}
            sum(case when is_positive then total else 0 end) as all_positives,
            sum(case when not is_positive then total else 0 end) as all_negatives,
            min(case when is_positive then lowest end) as lowest_positive,
            min(case when not is_positive then lowest end) as lowest_negative,
            min(case when is_positive is null then lowest end) as lowest_unknown,
            max(case when is_positive is null then highest end) as highest_unknown
        from counts__classes
        group by all
        having count(*) > 0
    ),

    counts__flagged as (
        {{ cutline.running_steps(events, 'counts__totals', keys, 'threshold', {'tp': 'positives', 'fp': 'negatives'}) }}
    )

    -- Below a class's lowest score its remainder is set to 0: subtracting would leave a rounding
    -- error, and a rate that is undefined there would come out as a number.
    select
        {{ cutline.key_list(keys, 'steps') }} threshold,
        case when threshold <= highest_unknown then null else tp end as tp,
        case when threshold <= highest_unknown then null else fp end as fp,
        case
            when threshold > lowest_unknown then null
            when threshold > lowest_positive then greatest(all_positives - steps.tp, 0)
            else 0
        end as fn,
        case
            when threshold > lowest_unknown then null
            when threshold > lowest_negative then greatest(all_negatives - steps.fp, 0)
            else 0
        end as tn,
        positives,
        negatives
    from counts__flagged as steps
    inner join counts__totals as totals on {{ cutline.same_keys(keys, 'steps', 'totals') }}
{%- endmacro %}
