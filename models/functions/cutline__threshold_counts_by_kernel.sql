{{ config(meta={
    'function': 'threshold_counts_by_kernel',
    'parameters': 'table_name'
}) }}

{{ cutline.threshold_counts_function(by_kernel=true) }}
