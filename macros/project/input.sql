{# The table that holds an input, read, typed and checked. It is empty when the input is absent. #}
{% macro input(name) %}
    {# Reading the variable while dbt parses makes a ref() in it a dependency. #}
    {% set relation = var(name, none) %}
    {% if cutline.is_building() and model.resource_type == 'model' %}
        {% set context = cutline.build_context() %}
        {% if not context.get('is_landed') and name not in context.setdefault('landed', []) %}
            {% set variables = dict(context.request.variables, **({name: relation} if relation else {})) %}
            {% do cutline.ask_host(
                'land', dict(context.request, variables=variables, schema=target.schema, name=name)
            ) %}
            {% do context.landed.append(name) %}
        {% endif %}
    {% endif %}
    {{ return(target.schema ~ '_staging.input_' ~ name) }}
{% endmacro %}
