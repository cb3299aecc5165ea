{{ config(
    materialized='table_function',
    enabled=target.type == 'duckdb',
    parameters=cutline.function_parameters()['ranking_metrics']
) }}

-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.ranking_metrics_function() }}
