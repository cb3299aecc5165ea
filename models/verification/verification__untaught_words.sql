{% set clip_groups = ref('int_verification__clip_groups') %}

with trials as (
    select
        untaught.*,
        spoken.word as spoken_word
    from {{ ref('int_verification__untaught_trials') }} as untaught
    inner join {{ clip_groups }} as spoken on untaught.group_index = spoken.group_index
),

judged as ({{ cutline.judged_trials('trials', ref('int_verification__thresholds_chosen')) }}),

by_group as (
    select
        group_index,
        case when grouping(spoken_word) = 1 then '(all)' else spoken_word end as untaught_word,
        case when grouping(word) = 1 then '(all)' else word end as taken_for,
        sum(n_accepted) as hits,
        sum(n_trials) as total
    from judged
    group by group_index, rollup(spoken_word, word)
),

by_account as (
    select
        by_group.untaught_word,
        by_group.taken_for,
        clip_groups.account_id,
        sum(by_group.hits) as accepted,
        sum(by_group.total) as total,
        sum(clip_groups.n_clips) as n_clips
    from by_group
    inner join {{ clip_groups }} as clip_groups on by_group.group_index = clip_groups.group_index
    group by all
),

sums as (
    select
        untaught_word,
        taken_for,
        {{ cutline.rate_sums('accepted', 'total', 'n_clips') }}
    from by_account
    group by untaught_word, taken_for
)

{% set level = '(1 + ' ~ cutline.setting('confidence') ~ ') / 2' %}
select
    untaught_word,
    taken_for,
    {{ cutline.ratio('hits', 'hits + misses') }} as accept_rate,
    {{ cutline.rate_lower(level) }} as ci_lower,
    {{ cutline.rate_upper(level) }} as ci_upper,
    cast(n_events as bigint) as n_clips,
    n_clusters as n_accounts
from sums
