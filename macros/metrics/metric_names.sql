{# Every figure that models are compared on, by kind, with the way that is better. #}
{% macro metric_catalogue() %}
    {{ return({
        'ranking': {'roc_auc': 'higher', 'average_precision': 'higher', 'eer': 'lower', 'min_dcf': 'lower'},
        'probability': {'brier': 'lower', 'log_loss': 'lower', 'ece': 'lower'},
        'policy': {'recall': 'higher', 'precision': 'higher', 'block_precision': 'higher', 'fpr': 'lower', 'cost': 'lower'},
    }) }}
{% endmacro %}

{% macro ranking_metric_names() %}
    {{ return(cutline.metric_catalogue()['ranking'] | list) }}
{% endmacro %}

{% macro probability_metric_names() %}
    {{ return(cutline.metric_catalogue()['probability'] | list) }}
{% endmacro %}

{% macro metric_names() %}
    {{ return(cutline.ranking_metric_names() + cutline.probability_metric_names()) }}
{% endmacro %}

{# NULL for a name that is not listed. #}
{% macro is_higher_better(metric) -%}
    (case {{ metric }}
        {%- for kind in cutline.metric_catalogue().values() %}{% for name, better in kind.items() %}
        when '{{ name }}' then {{ (better == 'higher') | lower }}
        {%- endfor %}{% endfor %}
    end)
{%- endmacro %}
