-- The first model in the order of preference that no other clearly beats is the one to use.
with preferences as (
    {% for model in cutline.reading_models() %}
        {{ 'union all' if not loop.first }}
        select
            '{{ model }}' as model,
            {{ loop.index }} as preference
    {% endfor %}
),

compared as (
    select
        model,
        max(estimate) as brier,
        max(case when baseline = 'base_rate' then baseline_estimate end) as base_brier,
        bool_or(verdict = baseline) as is_beaten,
        bool_or(verdict = model and baseline = 'base_rate') as beats_base_rate
    from {{ ref('occupancy__reading_comparisons') }}
    where cohort = '(all)' and lead_s = {{ cutline.setting('forecast_lead_s') }}
    group by model
)

select
    compared.model,
    compared.brier,
    compared.beats_base_rate,
    coalesce(compared.base_brier, compared.brier) as base_brier,
    row_number() over (order by compared.is_beaten, preferences.preference) = 1 as is_recommended
from compared
inner join preferences on compared.model = preferences.model
