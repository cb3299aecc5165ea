{# The checked settings and the areas that have input, worked out once for each dbt command.
   `cutline run` has done that before dbt starts; otherwise the plugin does it now. #}
{% macro build_context() %}
    {% if 'cutline' not in graph %}
        {% set launched = env_var('CUTLINE_CONTEXT', '') %}
        {% do graph.update({'cutline': fromjson(launched) if launched else cutline.start_host()}) %}
    {% endif %}
    {{ return(graph['cutline']) }}
{% endmacro %}

{% macro is_building() %}
    {{ return(execute and flags.WHICH in ('build', 'run')) }}
{% endmacro %}

{% macro start_build() %}
    {%- if execute %}{% do cutline.build_context() %}{% endif -%}
{% endmacro %}

{% macro start_host() %}
    {% if target.type == 'spark' %}
        {% do cutline.refuse('On Spark, build with: cutline run DIR --out OUT --engine spark') %}
    {% endif %}
    {% set is_root = project_name == 'cutline' and target.profile_name == 'cutline' %}
    {# In a user's own project the command line may hold variables that are not ours. #}
    {% set variables = dict(invocation_args_dict.get('vars', {})) if is_root else {} %}
    {% set names = cutline.ask_host('names', {}) %}
    {% for name in names.settings if var.has_var(name) %}
        {% do variables.update({name: var(name)}) %}
    {% endfor %}
    {# An input's variable holds a ref(), which only that input's staging model may resolve. #}
    {% for name in names.inputs if var.has_var(name) %}
        {% do variables.update({name: name}) %}
    {% endfor %}
    {% set request = {
        'variables': variables, 'demo_dir': 'target/demo' if is_root else none, 'schema': target.schema
    } %}
    {% set step = 'start' if cutline.is_building() else 'resume' %}
    {{ return(dict(cutline.ask_host(step, request), request=request)) }}
{% endmacro %}

{% macro ask_host(step, request) %}
    {% set call = "select cutline_host('" ~ step ~ "', " ~ cutline.literal(toyaml(request)) ~ ")" %}
    {% set reply = fromjson(run_query(call)[0][0]) %}
    {% if 'refusal' in reply %}{% do cutline.refuse(reply.refusal) %}{% endif %}
    {{ return(reply.answer) }}
{% endmacro %}
