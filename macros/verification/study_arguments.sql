{# The arguments that the UDFs share, from int_verification__fit_blocks and __study_block. #}
{% macro study_arguments() -%}
    fit_blocks.fits, fit_blocks.accounts, fit_blocks.folds, fit_blocks.words, fit_blocks.scales,
    cast({{ cutline.setting('set_seeds') }} as bigint),
    study_block.clips, study_block.refs, study_block.set_orders,
    cast({{ cutline.setting('set_size') }} as bigint),
    cast({{ cutline.setting('cohort_size') }} as bigint)
{%- endmacro %}
