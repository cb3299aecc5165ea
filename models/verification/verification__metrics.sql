{% set keys = ['split', 'word', 'trial_kind'] %}

with accounts as (
    select
        *,
        account_id as cluster_id,
        accepted_share as hits,
        trial_share as total
    from {{ ref('int_verification__chosen_rates') }}
),

-- A clip's trials over words, set seeds and repeats rise and fall together: the clip is the event.
intervals as ({{ cutline.rate_intervals('accounts', keys, events='n_clips', bootstrap=true) }}),

counts as (
    select
        split,
        word,
        trial_kind,
        sum(n_trials) as n_trials,
        sum(n_accepted) as n_accepted,
        cast(sum(n_clips) as bigint) as n_clips,
        count(*) as n_accounts
    from accounts
    group by split, word, trial_kind
)

select
    counts.split,
    counts.word,
    counts.trial_kind,
    coalesce(words.is_main_word, false) as is_main_word,
    intervals.estimate as accept_rate,
    intervals.ci_lower,
    intervals.ci_upper,
    intervals.bootstrap_lower,
    intervals.bootstrap_upper,
    counts.n_trials,
    counts.n_accepted,
    counts.n_clips,
    counts.n_accounts,
    counts.n_clips < 20 as is_thin
from counts
inner join intervals
    on
        counts.split = intervals.split
        and counts.word = intervals.word
        and counts.trial_kind = intervals.trial_kind
left join {{ ref('int_verification__words') }} as words on counts.word = words.word
