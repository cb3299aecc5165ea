{# For each value of `key`, a distribution-free tolerance limit on the accounts' own thresholds.
   `negatives` has key, account_id, score and n_trials. The threshold is NULL with too few accounts. #}
{% macro guaranteed_thresholds(negatives, key, far_cap, cap_percentile, confidence) %}
    with ranked_scores as (
        select
            {{ key }},
            account_id,
            score,
            sum(n_trials) over (partition by {{ key }}, account_id) as account_trials,
            sum(n_trials) over (partition by {{ key }}, account_id order by score desc) as at_or_above
        from {{ negatives }}
    ),

    -- The highest score that would put the account over the cap if it were accepted.
    taus as (
        select {{ key }}, max(score) as tau
        from ranked_scores
        where at_or_above > floor({{ far_cap }} * account_trials + 1e-9)
        group by {{ key }}, account_id
    ),

    ranked_taus as (
        select
            {{ key }},
            tau,
            count(*) over (partition by {{ key }}) as n_accounts,
            row_number() over (partition by {{ key }} order by tau desc) - 1 as k
        from taus
    ),

    tested as (
        select
            *,
            {{ cutline.at_most(
                cutline.binomial_cdf('k', 'n_accounts', '1 - ' ~ cap_percentile), '1 - ' ~ confidence
            ) }} as is_safe
        from ranked_taus
    )

    select
        {{ key }},
        n_accounts,
        max(k) filter (where is_safe) as accounts_allowed_over,
        {{ cutline.next_up('min(tau) filter (where is_safe)') }} as threshold
    from tested
    group by {{ key }}, n_accounts
{% endmacro %}
