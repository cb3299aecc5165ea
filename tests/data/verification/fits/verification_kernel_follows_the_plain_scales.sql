-- The kernel rounds scores down to cuts. At each cut it must count what the plain scales do.
with sampled as (
    select distinct
        group_index,
        account_index,
        word_index,
        is_calibration
    from {{ ref('int_verification__sampled_sets') }}
),

fit as (
    select fit_index from {{ ref('int_verification__fits') }}
    where repeat = 1 and fold = 1 and untaught_word is null
),

counted as (
    select
        binned.scale,
        binned.group_index,
        binned.score,
        binned.n_trials
    from {{ ref('int_verification__clip_trials_binned') }} as binned
    inner join fit on binned.fit_index = fit.fit_index
    inner join {{ ref('int_verification__words') }} as words on binned.word = words.word
    inner join sampled
        on binned.group_index = sampled.group_index and words.word_index = sampled.word_index
    union all
    select
        tails.scale,
        sampled.group_index,
        tails.score,
        tails.n_trials
    from {{ ref('int_verification__calibration_tails') }} as tails
    inner join fit on tails.fit_index = fit.fit_index
    inner join sampled
        on
            tails.account_index = sampled.account_index
            and tails.threshold_index = sampled.word_index
    where tails.trial_kind = 'non_speech' and sampled.is_calibration
),

plain as (
    select * from {{ ref('int_verification__sampled_scores') }}
    where scale in (select policies.scale from {{ ref('int_verification__policies') }} as policies)
),

-- The last cut, below every score, compares the numbers of trials.
cuts as (
    select
        scale,
        group_index,
        score,
        sum(n_trials) over (partition by scale, group_index order by score desc) as n_reaching
    from (
        select * from counted
        union all
        select distinct
            scale,
            group_index,
            -{{ cutline.infinity() }} as score,
            0 as n_trials
        from plain
    ) as floors
)

select
    scale,
    group_index,
    cuts.score
from (select distinct * from cuts) as cuts
left join plain using (scale, group_index)
group by scale, group_index, cuts.score, cuts.n_reaching
having
    cuts.n_reaching not between count(case when plain.score - plain.slack >= cuts.score then 1 end)
    and count(case when plain.score + plain.slack >= cuts.score then 1 end)
