{# The `policies` setting as rows. With no block threshold nothing is blocked; with no review threshold nothing is reviewed. #}
{% macro supplied_policies() %}
select
    *,
    {{ cutline.lowest_flagged('review_threshold', cutline.setting('comparison')) }} as review_cut,
    {{ cutline.lowest_flagged('block_threshold', cutline.setting('comparison')) }} as block_cut
from (
    select
        coalesce({{ cutline.list_item('policy', 1) }}, {{ cutline.list_item('policy', 2) }}, {{ cutline.infinity() }}) as review_threshold,
        coalesce({{ cutline.list_item('policy', 2) }}, {{ cutline.infinity() }}) as block_threshold,
        cast(min({{ cutline.list_item('policy', 0) }}) as integer) as place
    from ({{ cutline.setting_rows('supplied_policies', 'policy') }}) as policies
    group by all
) as pairs
{% endmacro %}

{# The lowest score that a threshold flags. #}
{% macro lowest_flagged(threshold, comparison='comparison') -%}
    case when {{ comparison }} = '>' then {{ cutline.next_up(threshold) }} else {{ threshold }} end
{%- endmacro %}
