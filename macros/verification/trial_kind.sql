{# What it means to compare a clip of `kind`, in which `spoken` was said, with the set for `word`.
   In a script that parts its words, "goodbye" is no extension of "go", nor "10" of "1". #}
{% macro trial_kind(kind, spoken, word) -%}
    {%- set next = 'substr(' ~ spoken ~ ', length(' ~ word ~ ') + 1, 1)' -%}
    case
        when {{ kind }} = 'non_speech' then 'non_speech'
        when coalesce({{ spoken }} = {{ word }}, {{ word }} is null)
            then case when {{ kind }} = 'mimic' then 'positive' else 'inaccurate' end
        when {{ kind }} = 'mimic' and left({{ spoken }}, length({{ word }})) = {{ word }}
            and upper({{ next }}) = lower({{ next }}) and {{ next }} not between '0' and '9'
            then 'extension'
        else 'other_word'
    end
{%- endmacro %}
