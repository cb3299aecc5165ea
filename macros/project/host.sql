{# Ask the plugin for one of the steps in python/cutline/warehouse/hooks.py. #}
{% macro ask_host(step, request, variables=none) %}
    {% if target.type != 'duckdb' %}
        {% do exceptions.raise_compiler_error('On Spark, build with: cutline run DIR --out OUT --engine spark') %}
    {% endif %}
    {% set project = {'variables': variables} if variables is not none else cutline.host_project() %}
    {% set call = "select cutline_host('" ~ step ~ "', " ~ cutline.literal(toyaml(dict(request, project=project))) ~ ")" %}
    {% set reply = fromjson(run_query(call)[0][0]) %}
    {% if 'refusal' in reply %}{% do exceptions.raise_compiler_error(reply.refusal) %}{% endif %}
    {{ return(reply.answer) }}
{% endmacro %}

{% macro host_project() %}
    {% set variables = {} %}
    {% for name, value in cutline.own_variables().items() %}
        {# Only an input's own model may resolve the ref() in its variable. #}
        {% set is_template = value is string and 'ref(' not in value and 'source(' not in value %}
        {% do variables.update({name: render(value) if is_template else value}) %}
    {% endfor %}
    {% set is_root = adapter.config.project_name == 'cutline' %}
    {{ return({'variables': variables, 'demo_dir': 'target/demo' if is_root else none}) }}
{% endmacro %}

{# In a user's project, those under `cutline:`. var() would mix in the project's own. #}
{% macro own_variables() %}
    {% set variables = {} %}
    {% for given in [adapter.config.vars.to_dict(), adapter.config.cli_vars] %}
        {% if adapter.config.project_name == 'cutline' %}{% do variables.update(given) %}{% endif %}
        {% do variables.pop('cutline', none) %}
        {% do variables.update(given.get('cutline') or {}) %}
    {% endfor %}
    {{ return(variables) }}
{% endmacro %}

{# A node as python/cutline/warehouse/plan.py has it. #}
{% macro host_node(node) %}
    {% set is_test = node.resource_type == 'test' %}
    {{ return({
        'name': node.name,
        'kind': 'test' if is_test else node.config.materialized,
        'scope': node.fqn[1],
        'schema': node.schema,
        'alias': node.alias,
        'meta': node.config.meta,
    }) }}
{% endmacro %}
