{# The arguments that the UDFs share, from int_verification__fit_blocks and __study_block. #}
{% macro fit_arguments() -%}
    fit_blocks.fits, fit_blocks.accounts, fit_blocks.folds
{%- endmacro %}

{% macro study_arguments() -%}
    {{ cutline.fit_arguments() }},
    study_block.clips, study_block.refs, study_block.set_orders, study_block.scales,
    {%- for name in ['set_seeds', 'set_size', 'cohort_size'] %}
    cast({{ cutline.setting(name) }} as bigint){{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
