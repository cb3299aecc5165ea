{% set level = '(1 + ' ~ cutline.setting('confidence') ~ ') / 2' %}
{% set references = cutline.reference_actions('', '') | list %}

-- The paired interval again, with days as the sample. Overflow is left out of how days differ.
with days as (
    select
        loads.model,
        loads.split,
        run_days.*
    from {{ ref('int_classifier__run_days') }} as run_days
    inner join {{ ref('int_classifier__run_loads') }} as loads on run_days.run_id = loads.run_id
    where run_days.judged > 0
),

contenders as ({{ cutline.values_of(['(policy)'] + references, 'contender', 'text') }}),

rivals as (
    select
        own.run_id,
        own.day_key,
        contenders.contender,
        case contenders.contender when '(policy)' then other.model else contenders.contender end
            as baseline,
        {%- for figure, of_policy in {'cost': 'cost', 'caught': 'flagged_positives'}.items() %}
            sum(own.{{ of_policy }} - case contenders.contender
                {%- for contender in references %}
                    when '{{ contender }}' then other.{{ contender[1:-1] }}_{{ figure }}
                {%- endfor %}
                else other.{{ of_policy }}
            end) as extra_{{ figure }},
        {%- endfor %}
        sum(own.judged) as judged,
        sum(own.positives) as positives
    from days as own
    inner join days as other
        on own.split = other.split and own.fold = other.fold and own.day_key = other.day_key
    cross join contenders
    where
        case contenders.contender
            when '(policy)' then own.model <> other.model
            when '(baseline)'
                then other.model = coalesce({{ cutline.setting('baseline.model') }}, own.model)
            else own.model = other.model
        end
    group by own.run_id, own.day_key, contenders.contender, other.model
),

residuals as (
    {%- for metric, extra, size in [
        ('cost', 'extra_cost', 'judged'), ('recall', 'extra_caught', 'positives')
    ] %}
        select
            run_id,
            baseline,
            '{{ metric }}' as metric,
            {{ extra }} - {{ size }} * sum({{ extra }}) over (partition by run_id, baseline)
            / sum({{ size }}) over (partition by run_id, baseline) as residual
        from rivals
        where {{ size }} > 0
        {{ 'union all' if loop.first }}
    {%- endfor %}
),

moments as (
    select
        run_id,
        baseline,
        metric,
        sqrt(sum(power(residual, 2)) * {{ cutline.ratio('count(*)', 'count(*) - 1') }}) as error,
        coalesce({{ cutline.ratio('sum(power(residual, 3))', 'sum(power(residual, 2))') }}, 0)
            as skew,
        {{ cutline.t_over_days('count(*)', level) }} as quantile
    from residuals
    group by run_id, baseline, metric
    having count(*) > 1
)

-- A few days of large gains leave the size of the gain in doubt, and not its sign. So the interval
-- leans their way, as a gamma distribution's does.
select
    run_id,
    baseline,
    metric,
    quantile * error as day_margin,
    sign(skew) * least(abs((quantile * quantile - 1) / 3 * skew), quantile * error) as day_shift
from moments
