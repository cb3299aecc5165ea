{# Drop the tables of areas with no input, and list the rest in cutline__relations:
   a later `cutline run` takes any table that is not on that list for the user's own. #}
{% macro finish_build() %}
    {%- if cutline.is_building() -%}
        {%- set context = cutline.build_context() -%}
        {%- set kept = [] -%}
        {%- for node in graph.nodes.values() if node.package_name == 'cutline'
            and node.resource_type in ('model', 'seed')
            and node.config.materialized not in ('ephemeral', 'table_function') -%}
            {%- if node.fqn[1] in context.areas -%}
                {%- do kept.append([node.schema, node.alias, 'cache' in node.tags]) -%}
            {%- else -%}
                {%- set relation = adapter.get_relation(node.database, node.schema, node.alias) -%}
                {%- if relation %}{% do adapter.drop_relation(relation) %}{% endif -%}
            {%- endif -%}
        {%- endfor -%}
        {%- for name in context.inputs -%}
            {%- do kept.append([target.schema ~ '_staging', 'input_' ~ name, false]) -%}
        {%- endfor -%}
        {%- set listing -%}
            select * from (values
                {%- for schema, name, is_cache in kept %}
                    ({{ cutline.literal(schema) }}, '{{ name }}', {{ is_cache }}){{ ',' if not loop.last }}
                {%- endfor %}
            ) as relations (schema_name, name, is_cache)
        {%- endset -%}
        {%- do cutline.replace_table(target.schema ~ '.cutline__relations', listing) -%}
    {%- endif -%}
{% endmacro %}
