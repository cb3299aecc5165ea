{# For a test that reconciles two relations: the keys that only one of them has, or on which they
   differ in one of the numeric `columns` by more than rounding. NULL equals only NULL. #}
{% macro differing(expected, found, keys, columns=[], tolerance='1e-9') -%}
    select
        {%- for key in keys %}
        coalesce(expected.{{ key }}, found.{{ key }}) as {{ key }},
        {%- endfor %}
        expected.is_there as is_expected,
        found.is_there as is_found
    from (select *, true as is_there from {{ expected }}) as expected
    full outer join (select *, true as is_there from {{ found }}) as found
        on {{ cutline.same_keys(keys, 'expected', 'found') }}
    where expected.is_there is null or found.is_there is null
    {%- for column in columns %}
        or not coalesce(
            expected.{{ column }} is not distinct from found.{{ column }}
            or abs(expected.{{ column }} - found.{{ column }})
            <= {{ tolerance }} * greatest(1, least(abs(expected.{{ column }}), abs(found.{{ column }}))),
            false
        )
    {%- endfor %}
{%- endmacro %}
