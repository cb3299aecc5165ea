{% set cap = cutline.setting('other_word_cap') %}
{% set trials = ref('int_verification__refitted_trials') %}

-- A threshold that is fitted on other words rests on the nearest of them, and a word nearer still
-- passes it. So top3_contrast also gives up its worst positives: as few as keep untaught words out.
with passed as (
    select
        scope,
        fit_index,
        threshold_index,
        score,
        sum(n_accepted) as n_accepted,
        policy_number
    from (
        {{ cutline.judged_trials(trials, ref('int_verification__thresholds_at_targets')) }}
    ) as judged
    where n_accepted > 0
    group by all
),

scores as (
    select distinct
        scope,
        fit_index,
        threshold_index,
        score
    from passed
),

-- The lowest ceiling that lets each score pass.
levels as (
    select
        scope,
        fit_index,
        threshold_index,
        scores.score,
        coalesce(min(case when scores.score >= floors.score then floors.first_percent end), 101)
            as passes_from
    from scores
    left join {{ ref('int_verification__recall_floors') }} as floors
        using (scope, fit_index, threshold_index)
    group by scope, fit_index, threshold_index, scores.score
),

curves as (
    select
        passed.policy_number,
        levels.passes_from,
        sum(sum(passed.n_accepted))
            over (partition by passed.policy_number order by levels.passes_from) as n_accepted
    from passed
    inner join levels using (scope, fit_index, threshold_index, score)
    group by passed.policy_number, levels.passes_from
),

clips as (
    select sum(n_clips) as n_clips from {{ ref('int_verification__clip_groups') }}
    where group_index in (select said.group_index from {{ trials }} as said)
),

allowed as (
    select
        totals.n_trials
        * ({{ cap }} - least(sqrt({{ cap }} * (1 - {{ cap }}) / clips.n_clips), {{ cap }} / 4))
            as n_trials
    from (select sum(n_trials) as n_trials from {{ trials }}) as totals
    cross join clips
)

select
    curves.policy_number,
    min(curves.passes_from) - 1 as recall_percent
from curves
cross join allowed
where curves.n_accepted > allowed.n_trials + 1e-6
group by curves.policy_number
having min(curves.passes_from) > 1
