{# Python makes these three, with the same steps under dbt as under `cutline run`. #}
{% materialization cutline_input, default %}
    {{ return(cutline.built_by_host([this.incorporate(type='table')])) }}
{% endmaterialization %}

{% materialization cutline_cache, default %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and should_full_refresh() %}
        {% do adapter.drop_relation(existing) %}
        {% do adapter.commit() %}
    {% endif %}
    {{ return(cutline.built_by_host([this.incorporate(type='table')])) }}
{% endmaterialization %}

{% materialization cutline_function, default %}
    {{ return(cutline.built_by_host([])) }}
{% endmaterialization %}

{% macro built_by_host(relations) %}
    {% set node = dict(cutline.host_node(model), sql=sql) %}
    {% set request = {'schema': target.schema, 'node': node, 'is_empty': cutline.is_empty_run()} %}
    {% for line in cutline.ask_host('build', request) %}
        {% do log(line, info=true) %}
    {% endfor %}
    {% do store_raw_result('main', message='OK', code='OK', rows_affected=none) %}
    {{ return({'relations': relations}) }}
{% endmacro %}
