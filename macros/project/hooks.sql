{# dbt runs a package's hooks whatever is selected, so these act only on Cutline's selected nodes. #}
{% macro start_build() %}
    {%- if execute and flags.WHICH in ('build', 'run', 'seed', 'retry') -%}
        {%- set selected, others = [], [] -%}
        {%- for node in cutline.own_nodes() if node.resource_type != 'test' -%}
            {%- do (selected if node.unique_id in selected_resources else others).append(cutline.host_node(node)) -%}
        {%- endfor -%}
        {%- if selected -%}
            {%- do cutline.ask_host('start', {'schema': target.schema, 'selected': selected, 'others': others}) -%}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}

{% macro finish_build(results) %}
    {%- if execute -%}
        {%- set passed = {} -%}
        {%- for result in results -%}
            {%- do passed.update({result.node.unique_id: result.status in ('success', 'pass', 'warn')}) -%}
        {%- endfor -%}
        {%- set nodes = [] -%}
        {%- for node in cutline.own_nodes() -%}
            {%- do nodes.append({'name': node.name, 'scope': node.fqn[1], 'kind': node.resource_type, 'has_passed': passed.get(node.unique_id)}) -%}
        {%- endfor -%}
        {%- if nodes | rejectattr('has_passed', 'none') | list -%}
            {%- do cutline.ask_host('finish', {'schema': target.schema, 'nodes': nodes, 'is_empty': cutline.is_empty_run()}) -%}
        {%- endif -%}
    {%- endif -%}
{% endmacro %}

{% macro is_empty_run() %}
    {{ return(invocation_args_dict.get('empty', false)) }}
{% endmacro %}

{% macro own_nodes() %}
    {{ return(graph.nodes.values()
        | selectattr('package_name', 'eq', 'cutline')
        | selectattr('resource_type', 'in', ['model', 'seed', 'test'])
        | selectattr('config.enabled')
        | rejectattr('config.materialized', 'eq', 'ephemeral')
        | list) }}
{% endmacro %}
