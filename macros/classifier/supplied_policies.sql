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
