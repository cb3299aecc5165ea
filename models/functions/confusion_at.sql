{{ config(
    materialized='table_function',
    enabled=target.type == 'duckdb',
    parameters=cutline.function_parameters()['confusion_at']
) }}

{{ cutline.confusion_at_function() }}
