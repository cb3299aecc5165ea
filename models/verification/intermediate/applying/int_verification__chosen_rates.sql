with judged as (
    {{ cutline.judged_trials(
        ref('int_verification__held_out_trials'), ref('int_verification__thresholds_chosen')
    ) }}
),

by_word as (
    select
        repeat,
        trial_kind,
        word,
        sum(n_trials) as n_trials
    from {{ ref('int_verification__held_out_trials') }}
    inner join {{ ref('int_verification__thresholds_chosen') }}
        using (scale, fit_index, threshold_index)
    group by repeat, trial_kind, word
),

-- Each word's trials count towards its own row and towards the total.
reported as (
    select
        *,
        word as reported_word
    from by_word
    where word is not null
    union all
    select
        *,
        '(all)' as reported_word
    from by_word
),

repeat_totals as (
    select
        repeat,
        trial_kind,
        reported_word,
        sum(n_trials) as all_trials,
        count(*) over (partition by repeat = 0, trial_kind, reported_word) as n_repeats
    from reported
    group by repeat, trial_kind, reported_word
),

weights as (
    select
        repeat,
        trial_kind,
        reported.word,
        reported_word,
        dense_rank() over (order by repeat = 0, trial_kind, reported_word) as row_index,
        {{ cutline.ratio(1, 'n_repeats') }} as per_repeat,
        {{ cutline.ratio(1, 'all_trials * n_repeats') }} as per_trial
    from reported
    inner join repeat_totals using (repeat, trial_kind, reported_word)
),

-- A fold can leave a set empty, so repeats may differ in size. Shares make them weigh the same.
sums as (
    select
        weights.row_index,
        judged.group_index,
        sum(judged.n_accepted * weights.per_trial) as accepted_share,
        sum(judged.n_trials * weights.per_trial) as trial_share,
        sum(judged.n_accepted * weights.per_repeat) as n_accepted,
        sum(judged.n_trials * weights.per_repeat) as n_trials
    from judged
    inner join weights
        on
            judged.repeat = weights.repeat
            and judged.trial_kind = weights.trial_kind
            and judged.word is not distinct from weights.word
    group by weights.row_index, judged.group_index
),

names as (
    select distinct
        row_index,
        case when repeat = 0 then 'test' else 'held_out' end as split,
        reported_word as word,
        trial_kind
    from weights
),

by_group as (
    select * from sums
    inner join names using (row_index)
)

select
    by_group.split,
    by_group.word,
    by_group.trial_kind,
    clip_groups.account_id,
    cast(sum(clip_groups.n_clips) as bigint) as n_clips,
    sum(by_group.accepted_share) as accepted_share,
    sum(by_group.trial_share) as trial_share,
    sum(by_group.n_accepted / design.set_seeds) as n_accepted,
    sum(by_group.n_trials / design.set_seeds) as n_trials
from by_group
inner join {{ ref('int_verification__clip_groups') }} as clip_groups
    on by_group.group_index = clip_groups.group_index
cross join {{ ref('int_verification__design') }} as design
group by by_group.split, by_group.word, by_group.trial_kind, clip_groups.account_id
