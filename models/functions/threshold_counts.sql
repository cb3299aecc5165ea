{{ config(
    materialized='table_function',
    enabled=target.type == 'duckdb',
    parameters=cutline.function_parameters()['threshold_counts']
) }}

-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.threshold_counts_function() }}
