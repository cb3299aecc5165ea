{# The ROC curves that no labelling gets above (side 1) or below (side 0), in the form of
   `threshold_counts`. At a threshold, the best case is that the flagged unknowns are the positives. #}
{% macro extreme_curves(counts, keys) -%}
    with extreme__points as (
        select
            {{ cutline.key_list(keys) }} side,
            {%- for point, tp, fp, flagged in [
                ('end', 'tp', 'fp', 'flagged'),
                ('start', 'tp - positives', 'fp - negatives', '(flagged - unknowns)')
            ] %}
            ({{ tp }} + side * {{ flagged }})
            / (all_positives + side * {{ flagged }} + (1 - side) * (all_unknowns - {{ flagged }})) as {{ point }}_recall,
            ({{ fp }} + (1 - side) * {{ flagged }})
            / (all_negatives + (1 - side) * {{ flagged }} + side * (all_unknowns - {{ flagged }})) as {{ point }}_fpr
            {{- ',' if not loop.last }}
            {%- endfor %}
        from {{ counts }}
        cross join ({{ cutline.values_of([0, 1], 'side', 'int') }}) as sides
    )

    select
        {{ cutline.key_list(keys) }} side,
        end_recall as tp,
        end_fpr as fp,
        1 - end_recall as fn,
        1 - end_fpr as tn,
        end_recall - start_recall as positives,
        end_fpr - start_fpr as negatives
    from extreme__points
{%- endmacro %}

{# Average precision is the mean precision over the positives. Take each precision at its best, then
   count as positive the unknowns with the best ones, for as long as that raises the mean; and
   likewise for the worst. A sign of -1 turns the search for the worst into one for the best. #}
{% macro extreme_average_precision(counts, keys) -%}
    {%- set sides = keys + ['direction'] -%}
    with precision__steps as (
        select
            {{ cutline.key_list(sides) }} positives, unknowns,
            direction * (tp + greatest(direction, 0) * flagged) / (tp + fp + flagged) as merit
        from {{ counts }}
        cross join ({{ cutline.values_of([-1, 1], 'direction', 'int') }}) as directions
    ),

    precision__known as (
        select {{ cutline.key_list(sides) }} sum(positives) as known, sum(positives * merit) as known_merit
        from precision__steps
        group by all
    ),

    precision__open as (
        select *, unknowns * merit as unknown_merit from precision__steps where unknowns > 0
    ),

    precision__added as (
        {{ cutline.running_totals(
            'precision__open', sides, 'merit', {'added': 'unknowns', 'added_merit': 'unknown_merit'}
        ) }}
    )

    select
        {{ cutline.key_list(keys, 'labelled') }} 'average_precision' as metric,
        abs(greatest(max(known_merit / known), max((known_merit + added_merit) / (known + added)))) as estimate
    from precision__known as labelled
    left join precision__added as candidates on {{ cutline.same_keys(sides, 'labelled', 'candidates') }}
    group by {{ cutline.key_list(keys, 'labelled') }} labelled.direction
{%- endmacro %}
