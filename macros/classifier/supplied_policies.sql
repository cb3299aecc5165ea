{# The `policies` setting as rows. With no block threshold nothing is blocked; with no review threshold nothing is reviewed. #}
{% macro supplied_policies() %}
select distinct
    coalesce(policy.review, policy.block, {{ cutline.infinity() }}) as review_threshold,
    coalesce(policy.block, {{ cutline.infinity() }}) as block_threshold
from ({{ cutline.setting_rows('policies', 'policy') }}) as policies
{% endmacro %}

{# The lowest score that a threshold flags. #}
{% macro lowest_flagged(threshold, comparison='comparison') -%}
    case when {{ comparison }} = '>' then {{ cutline.next_up(threshold) }} else {{ threshold }} end
{%- endmacro %}
