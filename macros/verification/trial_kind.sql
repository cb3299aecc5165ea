{# What it means to compare a clip of `kind`, in which `spoken` was said, with the set for `word`. #}
{% macro trial_kind(kind, spoken, word) -%}
    case
        when {{ kind }} = 'non_speech' then 'non_speech'
        when coalesce({{ spoken }} = {{ word }}, {{ word }} is null)
            then case when {{ kind }} = 'mimic' then 'positive' else 'inaccurate' end
        when {{ kind }} = 'mimic' and left({{ spoken }}, length({{ word }})) = {{ word }}
            then 'extension'
        else 'other_word'
    end
{%- endmacro %}
