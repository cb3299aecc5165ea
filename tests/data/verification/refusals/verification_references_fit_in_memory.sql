select
    'The references hold ' || {{ cutline.text('n_reference_values') }} || ' feature values; '
    || 'the limit is 250000000. Use fewer references, frames or dimensions.' as message
from {{ ref('int_verification__clips_keyed') }}
where n_reference_values > 250000000
