{{ config(
    materialized='table_function',
    enabled=target.type == 'duckdb',
    parameters=cutline.function_parameters()['threshold_counts']
) }}

{{ cutline.threshold_counts_function() }}
