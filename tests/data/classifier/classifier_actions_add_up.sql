{% set keys = ['model', 'split', 'segment'] %}

with actions as (
    select
        model,
        split,
        segment,
        {%- for action, done in {'pass': 'passed', 'review': 'reviewed',
            'block': 'blocked'}.items() %}
            sum(n_events) filter (where action = '{{ action }}') as {{ done }},
        {%- endfor %}
        sum(positives) filter (where action = 'pass') as missed,
        sum(negatives) filter (where action = 'block') as false_blocks
    from {{ ref('classifier__actions') }}
    where split <> 'new'
    group by model, split, segment
),

parts as (
    select
        model,
        split,
        '(all)' as segment,
        sum(passed) as passed,
        sum(blocked) as blocked
    from actions
    where segment <> '(all)'
    group by model, split
),

wholes as (
    select actions.* from actions
    inner join parts using (model, split, segment)
)

{{ cutline.differing(
    ref('classifier__policy_segments'), 'actions', keys,
    ['passed', 'reviewed', 'blocked', 'missed', 'false_blocks']
) }}
union all
{{ cutline.differing('wholes', 'parts', keys, ['passed', 'blocked'], '1e-7') }}
