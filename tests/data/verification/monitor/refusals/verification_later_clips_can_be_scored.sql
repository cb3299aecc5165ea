select
    concat(
        'A check scores clips from their audio or features, against the pool in the policy, ',
        'so neither the study nor the later data may rest on pair_scores or trials alone. ',
        'Give trials in place of clips, with the scores that the service computed.'
    ) as message
from (select count(*) as n_clips from {{ ref('stg_verification__clips') }}) as clips
cross join (
    select count(*) as n_unscorable from {{ ref('stg_verification__clips') }}
    where path is null and features is null
) as bare
cross join (select count(*) as n_references from {{ ref('frozen_verification__pool') }}) as pool
where clips.n_clips > 0 and (bare.n_unscorable > 0 or pool.n_references = 0)
