with judged as (
    {{ cutline.judged_trials(
        ref('int_verification__held_out_trials'), ref('int_verification__thresholds_chosen')
    ) }}
),

by_repeat as (
    select
        repeat,
        trial_kind,
        group_index,
        case when repeat = 0 then 'test' else 'held_out' end as split,
        case when grouping(word) = 1 then '(all)' else word end as reported_word,
        sum(n_trials) as n_trials,
        sum(n_accepted) as n_accepted
    from judged
    group by repeat, trial_kind, group_index, rollup(word)
),

repeat_totals as (
    select
        split,
        reported_word,
        trial_kind,
        repeat,
        sum(n_trials) as all_trials,
        count(*) over (partition by split, reported_word, trial_kind) as n_repeats
    from by_repeat
    group by split, reported_word, trial_kind, repeat
),

-- A fold can leave a set empty, so repeats may differ in size. Shares make them weigh the same.
by_group as (
    select
        split,
        reported_word as word,
        trial_kind,
        group_index,
        sum({{ cutline.ratio('n_accepted', 'all_trials * n_repeats') }}) as accepted_share,
        sum({{ cutline.ratio('n_trials', 'all_trials * n_repeats') }}) as trial_share,
        sum({{ cutline.ratio('n_accepted', 'n_repeats') }}) as n_accepted,
        sum({{ cutline.ratio('n_trials', 'n_repeats') }}) as n_trials
    from by_repeat
    inner join repeat_totals using (split, reported_word, trial_kind, repeat)
    group by split, reported_word, trial_kind, group_index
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
