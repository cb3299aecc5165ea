{{ config(
    materialized='table_function',
    enabled=target.type == 'duckdb',
    parameters=cutline.function_parameters()['ranking_metrics']
) }}

{{ cutline.ranking_metrics_function() }}
