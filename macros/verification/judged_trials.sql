{# Each row of counted trials beside each policy that has a threshold for it. #}
{% macro judged_trials(trials, thresholds) %}
    select
        trials.*,
        thresholds.policy_number,
        thresholds.scope,
        thresholds.target_far,
        case when trials.score >= thresholds.threshold then trials.n_trials else 0 end as n_accepted
    from {{ trials }} as trials
    inner join {{ thresholds }} as thresholds
        on
            trials.scale = thresholds.scale
            and trials.fit_index = thresholds.fit_index
            and trials.threshold_index = thresholds.threshold_index
{% endmacro %}

{# The accepted share of the judged trials that meet a condition. #}
{% macro accept_rate(condition) -%}
    {{ cutline.ratio(
        'sum(case when ' ~ condition ~ ' then n_accepted end)',
        'sum(case when ' ~ condition ~ ' then n_trials end)'
    ) }}
{%- endmacro %}
