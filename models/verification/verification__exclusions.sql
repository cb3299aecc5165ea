select
    exclusion as reason,
    count(*) as n_clips
from {{ ref('int_verification__clips_judged') }}
where exclusion is not null
group by exclusion
