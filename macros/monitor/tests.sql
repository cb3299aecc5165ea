{#
    The sequential rule of docs/method/monitoring.md. At each period, every run of periods that ends
    there is pooled and weighed against each rule, and the shortest run that is decisive decides.
    Segments only explain, so they are judged at their last period alone.
#}
{% macro monitor_tests(periods, rules) -%}
{%- set chance = '(1 - ' ~ cutline.setting('confidence') ~ ')' -%}
{%- set keys = 'segment, measure, period, direction, is_limit, raises_alarm' -%}
with ends as (
    select
        *,
        -- Shared among a year's looks at each rule, and among the segments.
        {{ cutline.critical_value(
            chance ~ " / case when period = '(all)' then 25 else 400 end / case when segment = '(all)' then 1 else n_segments end"
        ) }} as alarming,
        {{ cutline.critical_value(chance ~ ' / 5') }} as telling
    from {{ periods }}
    cross join (select count(distinct segment) as n_segments from {{ periods }}) as segments
    where segment = '(all)' or (is_latest and measure in (select measure from {{ rules }} where by_segment))
),

runs as (
    select
        {%- for column in [
            'segment', 'measure', 'period', 'kind', 'is_latest', 'alarming', 'telling', 'expected',
            'study_hits', 'study_exposure', 'study_dispersion'
        ] %}
        ends.{{ column }},
        {%- endfor %}
        {%- for column in ['hits', 'total', 'exposure', 'hit_squares', 'products', 'total_squares'] %}
        sum(starts.{{ column }}) over back as {{ column }},
        {%- endfor %}
        -- Part of a week may hold days of one type only.
        greatest(ends.least_dispersion, case when sum(starts.n_days) over back < 7 then ends.study_mixed_dispersion end) as least_dispersion,
        starts.period as since,
        ends.step - starts.step + 1 as n_periods
    from ends
    inner join {{ periods }} as starts
        on ends.segment = starts.segment and ends.measure = starts.measure and ends.step >= starts.step
    where ends.kind <> 'exact' or ends.step = starts.step
    window back as (partition by ends.segment, ends.measure, ends.step order by starts.step desc rows unbounded preceding)
),

bounded as (
    select
        *,
        limit_value is not null as is_limit,
        coalesce(limit_value, case
            when direction = -1 then expected / factor
            -- A study that saw none cannot expect fewer than one.
            when expected is not null then greatest(expected, study_dispersion / study_exposure) * factor
        end) as bound,
        greatest(least_dispersion, {{ cutline.cluster_dispersion('expected') }}) as dispersion
    from runs
    inner join {{ rules }} as rules using (measure)
    where segment = '(all)' or (by_segment and limit_value is null)
),

pooled as (
    select
        *,
        direction * (hits / exposure - bound) > 1e-9 * bound as is_beyond,
        {{ cutline.deviance('hits', 'exposure', 'bound') }}
        / greatest(least_dispersion, {{ cutline.cluster_dispersion('bound') }}) as from_bound,
        (hits / dispersion + study_hits / least_dispersion) / (exposure / dispersion + study_exposure / least_dispersion) as common
    from bounded
    where bound is not null and (bound > 0 or is_limit)
),

-- In standard errors: positive against the policy, and negative for it.
weighed as (
    select
        *,
        case
            when kind = 'exact' then case when is_beyond then 1e9 else -1e9 end
            when not is_beyond then -sqrt(from_bound)
            when is_limit then sqrt(from_bound)
            else sqrt(
                {{ cutline.deviance('hits', 'exposure', 'common') }} / dispersion
                + {{ cutline.deviance('study_hits', 'study_exposure', 'common') }} / least_dispersion
            )
        end as evidence
    from pooled
),

cleared as (
    select
        *,
        min(case when evidence < -telling then n_periods end) over (partition by {{ keys }}) as n_to_clear
    from weighed
),

ranked as (
    select
        *,
        -- A run that speaks against the rule comes first, and then the run that confirms it.
        row_number() over (
            partition by {{ keys }}
            order by case when evidence > telling then 0 when n_periods = n_to_clear then 1 else 2 end, round(evidence, 6) desc, n_periods asc
        ) as place
    from cleared
    where n_to_clear is null or n_periods <= n_to_clear
)

select
    {{ keys }},
    case
        when evidence > alarming then 'broken'
        when evidence > telling then 'doubtful'
        when n_to_clear is not null then 'holds'
        else 'unconfirmed'
    end as state,
    since,
    hits / total as estimate,
    expected * exposure / total as expected,
    limit_value, hits, exposure, evidence, alarming, kind, is_latest, must_confirm, cause, unless_moved
from ranked
where place = 1
{%- endmacro %}
