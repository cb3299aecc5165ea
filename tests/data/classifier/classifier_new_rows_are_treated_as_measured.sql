-- Decisions come from the published thresholds and probabilities, and the queue from the search's
-- own cuts.
with new_rows as (
    select * from {{ ref('stg_classifier__predictions') }}
    where split = 'new'
),

applied as (
    {{ cutline.apply_policy(
        'new_rows', ref('classifier__thresholds'), ref('classifier__probability_map')
    ) }}
),

decided as (
    select
        model,
        sum(case when decisions.action = 'review' then coalesce(given_weight, 1) else 0 end)
            as queued,
        count(*) filter (where decisions.probability is distinct from applied.probability)
            as n_differing
    from {{ ref('classifier__decisions') }} as decisions
    inner join applied using (model, event_id, segment)
    where decisions.action is not null and coalesce(given_weight, 1) > 0
    group by model
),

measured as (
    select
        model,
        loads.queued_arrivals as queued,
        0 as n_differing
    from {{ ref('int_classifier__run_loads') }} as loads
    inner join {{ ref('int_classifier__standings') }} as standings using (model)
    where loads.split = 'new' and standings.is_offered
)

{{ cutline.differing('measured', 'decided', ['model'], ['queued', 'n_differing'], '1e-7') }}
