{# The `policies` setting as rows. With no block threshold nothing is blocked; with no review threshold nothing is reviewed. #}
{% macro supplied_policies(policies) %}
select distinct
    coalesce({{ cutline.double('review') }}, {{ cutline.double('block') }}, {{ cutline.infinity() }}) as review_threshold,
    coalesce({{ cutline.double('block') }}, {{ cutline.infinity() }}) as block_threshold
from (
    values (false, null, null)
    {%- for policy in policies %}, (true, {{ cutline.literal(policy.review) }}, {{ cutline.literal(policy.block) }}){% endfor %}
) as policies (is_given, review, block)
where is_given
{% endmacro %}

{# The lowest score that a threshold flags, under the column `comparison`. #}
{% macro lowest_flagged(threshold) -%}
    case when comparison = '>' then {{ cutline.next_up(threshold) }} else {{ threshold }} end
{%- endmacro %}
