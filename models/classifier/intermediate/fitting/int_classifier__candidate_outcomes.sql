{% set blocks_overflow = cutline.setting('overflow') ~ " = 'block'" %}

with at_block as (
    select * from {{ ref('int_classifier__flagged') }}
    where action = 'block'
),

whole as (
    select * from at_block
    where cut = -{{ cutline.infinity() }}
),

traffic as (
    select
        queues.*,
        {%- for measure in cutline.policy_measures()[1:] %}
            at_block.{{ measure }}
            + case when {{ blocks_overflow }} then spilled_{{ measure }} else 0 end
                as blocked_{{ measure }},
            at_block.{{ measure }} + queued_{{ measure }}
            - case when {{ blocks_overflow }} then 0 else spilled_{{ measure }} end
                as caught_{{ measure }},
            whole.{{ measure }} as all_{{ measure }},
        {%- endfor %}
        {{ blocks_overflow }} and spilled_arrivals > 0 as has_blocked_overflow
    from {{ ref('int_classifier__queues') }} as queues
    inner join at_block on queues.sample_id = at_block.sample_id and queues.block_cut = at_block.cut
    inner join whole on queues.sample_id = whole.sample_id
),

-- What subtraction leaves of a total that is all caught is rounding.
passed as (
    select
        *,
        {%- for measure in ['positives', 'stakes', 'unknowns'] %}
            case
                when caught_{{ measure }} < all_{{ measure }} * (1 - 1e-11)
                    then all_{{ measure }} - caught_{{ measure }}
                else 0
            end as passed_{{ measure }},
        {%- endfor %}
        queued_judged - spilled_judged as reviewed
    from traffic
),

-- An outcome is NULL where it depends on an action of which no row is labelled.
errors as (
    select
        *,
        blocked_judged as blocked,
        case when blocked_unknowns < 1e-9 then blocked_negatives end as false_blocks,
        case when passed_unknowns = 0 then passed_positives end as missed,
        case when passed_unknowns = 0 then passed_stakes end as missed_stakes
    from passed
)

select
    *,
    {{ cutline.ratio('blocked_positives', 'blocked_positives + false_blocks') }} as block_precision,
    case when all_unknowns = 0 then 1 - {{ cutline.ratio('missed', 'all_positives') }} end
        as recall,
    {{ cutline.policy_cost('missed_stakes', 'false_blocks', 'reviewed') }} as cost
from errors
