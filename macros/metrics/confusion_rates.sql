{# Select-list items over the columns tp, fp, fn and tn. #}
{% macro confusion_rates() -%}
    {{ cutline.ratio('tp + tn', 'tp + fp + fn + tn') }} as accuracy,
    {{ cutline.ratio('tp', 'tp + fp') }} as precision,
    {{ cutline.ratio('tp', 'tp + fn') }} as recall,
    {{ cutline.ratio('fp', 'fp + tn') }} as fpr,
    {{ cutline.ratio('2 * tp', '2 * tp + fp + fn') }} as f1,
    {{ cutline.ratio('tp * tn - fp * fn', 'sqrt((tp + fp) * (tp + fn)) * sqrt((tn + fp) * (tn + fn))') }} as mcc
{%- endmacro %}

{# The precision that the same recall and FPR would give at another prevalence. #}
{% macro precision_at(recall, fpr, prevalence) -%}
    {%- set found = recall ~ ' * ' ~ prevalence -%}
    {{ cutline.ratio(found, found ~ ' + ' ~ fpr ~ ' * (1 - ' ~ prevalence ~ ')') }}
{%- endmacro %}
