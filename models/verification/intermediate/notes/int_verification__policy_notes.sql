{{ config(materialized='ephemeral') }}

with chosen as (
    select * from {{ ref('verification__operating_points') }}
    where is_chosen
),

saturation as (
    select
        max(target_far) as highest_target,
        count(*) as n_fits,
        count(*) filter (where repeat = 0) as n_final_fits
    from {{ ref('verification__thresholds') }}
    where is_saturated and word = fitted_on and (scope = 'common' or word <> '(all)')
),

raised as (
    select distinct
        scale,
        scope,
        target_far
    from {{ ref('verification__thresholds') }}
    where repeat = 0 and fitted_kind = 'positive'
),

-- With no policy every scale's guarantee is of interest, and with one only its own.
guarantees as (
    select * from {{ ref('verification__guarantees') }}
    where scale = coalesce((select max(chosen.scale) from chosen), scale)
),

worst_untaught as (
    select * from {{ ref('verification__untaught_words') }}
    where taken_for <> '(all)'
    order by round(ci_lower, 12) desc, untaught_word asc, taken_for asc
    limit 1
)

select
    {{ cutline.note(
        "'saturated'", estimate='highest_target', n_affected='n_fits', n_total='n_final_fits'
    ) }}
from saturation
where n_fits > 0
union all
select
    {{ cutline.note(
        "'no_guarantee'", subject='scale', n_affected='accounts_needed', n_total='accounts_short',
        limit_value=cutline.setting('min_non_speech_clips')
    ) }}
from guarantees
where far_threshold is null
union all
select {{ cutline.note("'no_guarantee_on_words'", subject='scale') }}
from guarantees
where threshold is null and far_threshold is not null
union all
select {{ cutline.note("'saturated_guarantee'") }}
from guarantees
where scale = 'tnorm' and threshold > 1
union all
select
    {{ cutline.note(
        "'untaught_word_accepted'", subject='untaught_word', detail='taken_for', estimate='accept_rate'
    ) }}
from worst_untaught
cross join chosen
where worst_untaught.ci_lower > chosen.other_word_cap
union all
select {{ cutline.note("'no_margin'", estimate='other_word_far', limit_value='other_word_cap') }}
from chosen
where is_qualified and not has_margin
union all
select {{ cutline.note("'recall_ceiling'", estimate='recall_ceiling') }}
from chosen
inner join raised using (scale, scope, target_far)
where recall_ceiling < 1
union all
select {{ cutline.note("'pool_may_hurt'", estimate='chosen.recall') }}
from chosen
cross join {{ ref('int_verification__design') }} as design
where
    chosen.recall < 0.5 and design.n_words = 1 and not design.has_trials
    and {{ cutline.setting('max_pooled_per_account') }} > 0
