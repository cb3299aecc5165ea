{# Events, or their sums by `group_keys`, once for each group that they are in, with its `group_id`.
   To sum first and copy afterwards is half the work. #}
{% macro in_groups(relation, memberships) -%}
    select memberships.group_id, source.*
    from {{ relation }} as source
    inner join {{ memberships }} as memberships
        on source.model = memberships.model and source.split = memberships.split and source.segment = memberships.segment
    -- Any other unlabelled event is already stood for by labelled ones.
    where
        source.is_positive is not null
        or case when memberships.is_total then source.is_unknown else source.is_unknown_in_segment end
{%- endmacro %}

{% macro group_keys() %}
    {{ return(['model', 'split', 'segment', 'is_positive', 'is_unknown', 'is_unknown_in_segment']) }}
{% endmacro %}
