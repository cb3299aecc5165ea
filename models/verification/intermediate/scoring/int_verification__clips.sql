select
    clip_id,
    account_id,
    kind,
    word,
    split
from {{ ref('int_verification__clips_judged') }}
where exclusion is null
