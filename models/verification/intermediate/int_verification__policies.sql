{% set design = ref('int_verification__design') %}
{% set pin = cutline.setting('policy') or {} %}

{% set pin_out_of_reach %}
select
    case
        when has_trials and {{ cutline.literal(pin.get('scale', 'raw') != 'raw') }}
            then 'Setting policy needs the scale raw, the only one that the trials input has.'
        else 'Setting policy has the scope per_word, but there is no main word. Use common.'
    end
from {{ design }}
where
    has_trials and {{ cutline.literal(pin.get('scale', 'raw') != 'raw') }}
    or can_fit and n_main_words = 0 and {{ cutline.literal(pin.get('scope') == 'per_word') }}
{% endset %}
{{ cutline.refuse_if(pin_out_of_reach) }}

with scales as (
    select named.scale
    from ({{ cutline.values_of(cutline.setting('scales'), 'scale', 'text') }}) as named
    cross join {{ design }} as design
    where not design.has_trials
    union all
    select 'raw' as scale from {{ design }}
    where has_trials
),

scopes as (
    select 'common' as scope from {{ design }}
    where can_fit
    union all
    select 'per_word' as scope from {{ design }}
    where can_fit and n_main_words > 0
),

targets as ({{ cutline.values_of(cutline.setting('target_fars'), 'target_far', 'double') }})

select
    scales.scale,
    scopes.scope,
    targets.target_far,
    cast(row_number() over (order by scales.scale, scopes.scope, targets.target_far) as int)
        as policy_number,
    scales.scale = {{ cutline.literal(pin.get('scale', '')) }}
    and scopes.scope = {{ cutline.literal(pin.get('scope', '')) }}
    and targets.target_far = {{ cutline.literal(pin.get('target_far', 0)) }} as is_pinned
from scales
cross join scopes
cross join targets
