{{ config(
    materialized='table_function',
    enabled=target.type == 'duckdb',
    parameters=cutline.function_parameters()['bootstrap_metrics']
) }}

{{ cutline.bootstrap_metrics_function() }}
