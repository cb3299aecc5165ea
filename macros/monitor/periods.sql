{# The Monday that starts a day's week, or '(all)' where there are no times. #}
{% macro monitor_period(day) -%}
    coalesce({{ cutline.text("cast(date_trunc('week', " ~ day ~ ") as date)") }}, '(all)')
{%- endmacro %}

{# Each tally beside what the study expects, with the days' dispersion as it is known by then. #}
{% macro monitor_periods(tallies, expected) -%}
{%- set to_date = 'over (partition by segment, measure order by period rows unbounded preceding)' -%}
with study as (
    select
        segment,
        measure,
        hits as study_hits,
        exposure as study_exposure,
        {{ cutline.cluster_dispersion('(hits / total)') }} as study_dispersion,
        day_degrees as study_degrees,
        day_dispersion as study_day_dispersion,
        mixed_dispersion as study_mixed_dispersion
    from {{ expected }}
),

paired as (
    select
        *,
        study_hits / study_exposure as expected,
        -- A week with a flood or an outage in it must not pass as usual, nor blunt the weeks after it.
        least(
            day_dispersion,
            case when study_degrees >= 4 then 4 * greatest(study_day_dispersion, study_dispersion) end
        ) as usual_dispersion
    from {{ tallies }} as tallies
    left join study using (segment, measure)
)

select
    *,
    row_number() over (partition by segment, measure order by period) as step,
    period = max(period) over (partition by segment, measure) as is_latest,
    coalesce(study_degrees, 0) + sum(day_degrees) {{ to_date }} as degrees,
    greatest(study_dispersion, {{ cutline.ratio(
        'coalesce(study_degrees * study_day_dispersion, 0) + sum(coalesce(day_degrees * usual_dispersion, 0)) ' ~ to_date,
        'coalesce(study_degrees, 0) + sum(day_degrees) ' ~ to_date
    ) }}) as least_dispersion
from paired
{%- endmacro %}
