{{ config(meta={
    'function': 'ranking_metrics',
    'parameters': 'table_name, prior := null'
}) }}

-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.ranking_metrics_function() }}
