with targeted as (select * from {{ ref('int_verification__thresholds_at_targets') }}),

raised as (
    select
        targeted.policy_number,
        targeted.scale,
        scope,
        targeted.target_far,
        fit_index,
        threshold_index,
        floors.fitted_index,
        'positive' as fitted_kind,
        floors.score as threshold,
        {{ cutline.double('null') }} as calibration_far,
        floors.n_accounts,
        false as is_saturated
    from targeted
    inner join {{ ref('int_verification__recall_floors') }} as floors
        using (scope, fit_index, threshold_index)
    inner join {{ ref('int_verification__recall_ceilings') }} as ceilings
        on targeted.policy_number = ceilings.policy_number
    where
        ceilings.recall_percent between floors.first_percent and floors.last_percent
        and floors.score > targeted.threshold
)

select * from raised
union all
select targeted.* from targeted
left join raised
    on
        targeted.policy_number = raised.policy_number
        and targeted.fit_index = raised.fit_index
        and targeted.threshold_index = raised.threshold_index
where raised.threshold is null
