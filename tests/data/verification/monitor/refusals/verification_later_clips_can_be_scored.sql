with clips as (
    select
        count(*) as n_clips,
        count(case when path is null and features is null then 1 end) as n_unscorable
    from {{ ref('stg_verification__clips') }}
),

pool as (select count(*) as n_references from {{ ref('frozen_verification__pool') }})

select
    concat(
        'A check scores clips from their audio or features, against the pool in the policy, ',
        'so neither the study nor the later data may rest on pair_scores or trials alone. ',
        'Give trials in place of clips, with the scores that the service computed.'
    ) as message
from clips
cross join pool
where clips.n_clips > 0 and (clips.n_unscorable > 0 or pool.n_references = 0)
