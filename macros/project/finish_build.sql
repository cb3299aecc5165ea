{# Drop the tables of areas with no input, and list the rest in cutline__relations:
   a later `cutline run` takes any table that is not on that list for the user's own. #}
{% macro finish_build() %}
    {%- if cutline.is_building() -%}
        {%- set areas = cutline.build_context().areas -%}
        {%- set kept = [] -%}
        {%- for node in graph.nodes.values() if node.package_name == 'cutline'
            and node.resource_type in ('model', 'seed')
            and node.config.materialized not in ('ephemeral', 'table_function') -%}
            {%- if node.resource_type == 'seed' or node.fqn[1] in areas -%}
                {%- do kept.append([node.schema, node.alias, 'cache' in node.tags]) -%}
            {%- else -%}
                {%- set relation = adapter.get_relation(node.database, node.schema, node.alias) -%}
                {%- if relation and (node.unique_id in selected_resources or 'cache' in node.tags) -%}
                    {%- do adapter.drop_relation(relation) -%}
                {%- endif -%}
            {%- endif -%}
        {%- endfor -%}
        {%- for name in ['predictions', 'clips', 'pair_scores', 'trials', 'polls', 'stops'] -%}
            {%- do kept.append([target.schema ~ '_staging', 'input_' ~ name, false]) -%}
        {%- endfor -%}
        {%- do cutline.replace_table(target.schema ~ '.cutline__relations', cutline.relation_list(kept)) -%}
    {%- endif -%}
{% endmacro %}

{% macro relation_list(relations) %}
    select * from (values
        {%- for schema, name, is_cache in relations %}
            ({{ cutline.literal(schema) }}, '{{ name }}', {{ is_cache }}){{ ',' if not loop.last }}
        {%- endfor %}
    ) as relations (schema_name, name, is_cache)
{% endmacro %}
