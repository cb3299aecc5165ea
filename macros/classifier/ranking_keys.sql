{# The relation (sample_id, risk_segment, score, miss_cost) with what its review and block cuts
   apply to: the score, or else the risk, which for review may be weighed by the cost of a miss. #}
{% macro with_ranking_keys(relation, risks) -%}
    select source.*, source.score as review_key, source.score as block_key
    from {{ relation }} as source
    where not {{ cutline.setting('ranks_by_risk') }}
    union all
    select
        source.*,
        risks.risk * case when {{ cutline.setting('ranks_by_amount') }} then source.miss_cost else 1 end as review_key,
        risks.risk as block_key
    from {{ relation }} as source
    {{ cutline.join_range(
        risks ~ ' as risks',
        'source.sample_id = risks.sample_id and source.risk_segment = risks.segment',
        'source.score', 'risks.cut', 'risks.next_cut'
    ) }}
    where {{ cutline.setting('ranks_by_risk') }}
{%- endmacro %}
