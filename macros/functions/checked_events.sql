{# The table named by the function's parameter `table_name`, in the metrics' row shape.

   A 32-bit score is read as its shortest decimal, as it is from a file, so that 0.7 meets the threshold
   0.7. That is slow and changes no order, so it is done only where `is_compared`. #}
{% macro checked_events(is_compared='true') -%}
    select
        {{ cutline.checked('given_score', 'isfinite(given_score)', 'Each score must be a finite number') }} as score,
        {{ cutline.checked(
            'given_label',
            "case when typeof(given_label) = 'BOOLEAN' then given_label is not null else coalesce("
            ~ 'try_cast(given_label as double) in (0, 1), try_cast(given_label as boolean) is not null) end',
            'Each label must be 1 or 0, or true or false',
        ) }}::boolean as is_positive,
        {{ cutline.checked(
            'given_weight', 'isfinite(given_weight) and given_weight >= 0', 'Each weight must be a number, 0 or more'
        ) }} as weight,
        cluster_id
    from (
        -- A column wins over an alias of the same name, so these two aliases act as defaults.
        select
            1 as weight,
            null as account_id,
            case
                when typeof(score) = 'FLOAT' and {{ is_compared }} then score::text::double
                else score::double
            end as given_score,
            label as given_label,
            weight::double as given_weight,
            account_id::text as cluster_id
        from query_table(table_name)
    )
{%- endmacro %}

{# An optional parameter, or else the setting; `above` and `below` are comparisons that it must pass. #}
{% macro parameter(name, setting, above, below) -%}
    {%- set value = 'coalesce(' ~ name ~ ', ' ~ cutline.setting(setting) ~ ')' -%}
    {{ cutline.checked(value, [value, above, 'and', value, below] | join(' '), [name, 'must be', above, 'and', below] | join(' ')) }}
{%- endmacro %}

{% macro checked(value, condition, rule) -%}
    (case when {{ condition }} then {{ value }} else error('{{ rule }}, but found ' || coalesce({{ value }}::text, 'NULL') || '.') end)
{%- endmacro %}
