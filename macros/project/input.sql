{# The table that holds an input, read, typed and checked. It is empty when the input is absent. #}
{% macro input(name) %}
    {# Reading the variable while dbt parses makes a ref() in it a dependency. #}
    {% set relation = var(name, none) %}
    {% if cutline.is_building() and model.resource_type == 'model' %}
        {% set context = cutline.build_context() %}
        {% if name not in context.landed %}
            {% set variables = dict(context.request.variables, **({name: relation} if relation else {})) %}
            {% set request = dict(context.request, variables=variables, name=name) %}
            {% for warning in cutline.ask_host('land', request) %}
                {% do log(warning, info=true) %}
            {% endfor %}
            {% do context.landed.append(name) %}
        {% endif %}
    {% endif %}
    {{ return(target.schema ~ '_staging.input_' ~ name) }}
{% endmacro %}
