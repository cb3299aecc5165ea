-- Events are reduced before they meet the thresholds, so that more thresholds cost little. Those
-- with no cluster are only counted, for each weight.
select
    group_id,
    cluster_id,
    is_positive,
    case when cluster_id is null then weight end as weight_of_each,
    case
        {%- for threshold in cutline.setting('thresholds') | sort(reverse=true) %}
            when {{ cutline.is_flagged('score', cutline.literal(threshold)) }}
                then {{ cutline.literal(threshold) }}
        {%- endfor %}
        when true then -{{ cutline.infinity() }}
    end as highest_cleared,
    sum(weight) as total_weight,
    count(*) as n_events
from {{ ref('int_classifier__group_events') }}
group by all
