{{ config(meta={
    'function': 'ranking_metrics_by_kernel',
    'parameters': 'table_name, prior := null'
}) }}

-- The linter takes `prior` for a keyword. -- noqa: disable=PRS
{{ cutline.ranking_metrics_function(by_kernel=true) }}
