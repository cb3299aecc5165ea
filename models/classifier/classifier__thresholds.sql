select
    rules.model,
    rules.segment,
    standings.status,
    standings.is_offered,
    {{ cutline.setting('score_sign') }} * rules.review_threshold as review_threshold,
    {{ cutline.setting('score_sign') }} * rules.block_threshold as block_threshold,
    case
        when {{ cutline.setting('score_sign') }} = 1 then rules.comparison
        else replace(rules.comparison, '>', '<')
    end as comparison,
    rules.review_priority,
    {{ cutline.setting('costs.miss') }} as miss_cost,
    {{ cutline.setting('costs.miss_per_amount') }} as miss_per_amount,
    {{ cutline.setting('score_sign') }} as score_sign,
    rules.review_cut,
    rules.block_cut
from {{ ref('int_classifier__rules') }} as rules
inner join {{ ref('int_classifier__standings') }} as standings on rules.model = standings.model
