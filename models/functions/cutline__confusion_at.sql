{{ config(meta={
    'function': 'confusion_at',
    'parameters': 'table_name, cutoff, comparison := null'
}) }}

{{ cutline.confusion_at_function() }}
