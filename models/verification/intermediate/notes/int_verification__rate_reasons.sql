{% set far_cap = cutline.setting('far_cap') %}

with chosen as (
    select
        *,
        {{ cutline.policy_name() }} as policy_name
    from {{ ref('verification__operating_points') }}
    where is_chosen
),

totals as (
    select * from {{ ref('verification__metrics') }}
    where word = '(all)'
),

-- Each kind of trial on test, beside the same where the policy was chosen.
tested as (
    select
        test.*,
        dev.accept_rate as dev_rate,
        dev.ci_lower as dev_lower,
        dev.ci_upper as dev_upper
    from totals as test
    left join totals as dev on test.trial_kind = dev.trial_kind and dev.split = 'held_out'
    where test.split = 'test'
),

-- A score that tells nothing accepts positives as often as it accepts anything else.
chance as (
    select
        max(accept_rate) filter (where trial_kind = 'positive') as recall,
        max(ci_lower) filter (where trial_kind = 'positive') as recall_lower,
        max(ci_upper) filter (where trial_kind = 'positive') as recall_upper,
        max(ci_lower) filter (where trial_kind in ('non_speech', 'other_word')) as false_lower,
        max(ci_upper) filter (where trial_kind in ('non_speech', 'other_word')) as false_upper
    from tested
)

select
    2 as precedence,
    'broken' as status,
    {{ cutline.note("'far_rose'", estimate='accept_rate', limit_value=far_cap) }}
from tested
where trial_kind = 'non_speech' and ci_lower > greatest(coalesce(dev_upper, 0), {{ far_cap }})
union all
select
    3 as precedence,
    'broken' as status,
    {{ cutline.note("'recall_fell'", estimate='accept_rate', limit_value='dev_rate') }}
from tested
where trial_kind = 'positive' and ci_upper < dev_lower
union all
select
    4 as precedence,
    'broken' as status,
    {{ cutline.note("'no_better_than_chance'", subject='policy_name') }}
from chosen
cross join chance
where chosen.recall = 0 or chance.recall_upper < chance.false_lower
union all
select
    8 as precedence,
    'unconfirmed' as status,
    {{ cutline.note(
        "'pooled_far_over_cap'", subject="replace(split, '_', '-')", estimate='accept_rate',
        limit_value=far_cap
    ) }}
from totals
where trial_kind = 'non_speech' and ci_lower > {{ far_cap }}
union all
select
    9 as precedence,
    'unconfirmed' as status,
    {{ cutline.note("'recall_unconfirmed'", estimate='chance.recall') }}
from chosen
cross join chance
where
    not coalesce(chance.recall_lower > chance.false_upper, false)
    and exists (select 1 from tested)
