{{ config(materialized='ephemeral') }}
{# A rate is rounded down, so that the value which the note names does admit a policy. #}
{% set rate = cutline.text('cast(floor(nearest_value * 1e4 + 1e-6) / 1e4 as decimal(5, 4))') %}
{% set reviews = cutline.counted('ceil(nearest_value - 1e-9)', 'review') %}
{% set changes = {
    'review_capacity':
        "'raise review_capacity to at least ', " ~ reviews ~ ", ' a day (busy days may need more)'",
    'max_wait_days': "'raise max_wait_days to ', " ~ cutline.counted('nearest_value', 'day'),
    'block_precision_floor': "'lower block_precision_floor to ', " ~ rate,
    'min_recall': "'lower min_recall to ', " ~ rate,
} %}

with splits as (
    select * from {{ ref('int_classifier__policy_splits') }}
),

chosen as (
    select * from {{ ref('classifier__policies') }}
    where is_chosen
),

unchosen as (
    select
        splits.model,
        splits.split,
        max(flagged.all_unknowns) > 0 as has_unknown,
        max(flagged.all_positives) > 0 as has_positive
    from splits
    inner join {{ ref('int_classifier__flagged') }} as flagged on splits.split_id = flagged.split_id
    where splits.is_choice_split and splits.model not in (select chosen.model from chosen)
    group by splits.model, splits.split
),

binding as (
    select
        model,
        concat_ws(
            '; or ',
            {%- for setting, change in changes.items() %}
                max(
                    case when setting = '{{ setting }}' then concat({{ change }}) end
                ){{ ',' if not loop.last }}
            {%- endfor %}
        ) as remedies
    from {{ ref('classifier__limits') }}
    where is_binding
    group by model
)

select
    unchosen.model,
    'no_policy' as topic,
    concat('No policy is feasible on ', {{ cutline.split_text('unchosen.split') }}, case
        when unchosen.has_unknown
            then
                ', because an action has no labels and recall is unknown. '
                || 'Label a random sample of its rows.'
        when not unchosen.has_positive
            then ', because it has no labelled positive and recall is undefined.'
        when binding.remedies is not null then concat('. To get one, ', binding.remedies, '.')
        else ', and easing one limit alone would not give one. See reason in classifier__policies.'
    end) as message
from unchosen
left join binding on unchosen.model = binding.model
union all
select
    model,
    'no_policy' as topic,
    concat(
        'No policy is chosen, because all evaluated rows are in split test, which never affects ',
        'a choice. Add a validation split, or remove the split column to choose in-sample.'
    ) as message
from splits
where is_test_alone
union all
select
    model,
    'in_sample' as topic,
    concat(
        'With no validation split, the policy is chosen in-sample on ',
        {{ cutline.split_text('split') }},
        ', so its figures there are optimistic.'
    ) as message
from chosen
where is_in_sample
union all
select
    model,
    'no_test' as topic,
    concat(
        'With no test split, the policy is measured only on the rows that chose it, ',
        'so its figures are optimistic.'
    ) as message
from chosen
where
    split = 'validation' and model not in (
        select splits.model from splits
        where splits.split = 'test'
    )
union all
select
    model,
    'fails_on_test' as topic,
    concat('On split test the chosen policy is not feasible: ', reason, '.') as message
from chosen
where split = 'test' and not is_feasible
union all
select
    model,
    'flags_nothing' as topic,
    'The cheapest feasible policy passes everything. Check costs, or set min_recall.' as message
from chosen
where split <> 'test' and reviews_per_day = 0 and blocked = 0
