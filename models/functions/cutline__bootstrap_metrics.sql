{{ config(meta={
    'function': 'bootstrap_metrics',
    'parameters': 'table_name, seed := null, n_replicates := null, confidence := null'
}) }}

-- The linter cannot parse a window that has a frame and no order. -- noqa: disable=PRS
{{ cutline.bootstrap_metrics_function() }}
