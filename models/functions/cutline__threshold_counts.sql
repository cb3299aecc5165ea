{{ config(meta={
    'function': 'threshold_counts',
    'parameters': 'table_name'
}) }}

-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.threshold_counts_function() }}
