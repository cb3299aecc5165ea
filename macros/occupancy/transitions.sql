{# The group whose transition table serves a stop and time. #}
{% macro is_pm(minute_of_day) -%}
    ({{ minute_of_day }} >= 12 * 60)
{%- endmacro %}

{% macro stop_block(stop_number) -%}
    cast(floor({{ stop_number }} / 10) as int)
{%- endmacro %}

{# The chance of being full after `steps` stops: every path through the unseen stops, summed. #}
{% macro transition_risk(is_full, steps, a, b) -%}
    {%- set settled = '(' ~ a ~ ' / (' ~ a ~ ' + ' ~ b ~ '))' -%}
    ({{ settled }} + (cast({{ is_full }} as int) - {{ settled }}) * power(1 - {{ a }} - {{ b }}, {{ steps }}))
{%- endmacro %}

{# Nine parts cell risk to one part transition risk in log-odds; the first alone without the second. #}
{% macro blended_risk(cell_risk, transition_risk) -%}
    case
        when {{ transition_risk }} is null then {{ cell_risk }}
        else {{ cutline.sigmoid(
            '(0.9 * ' ~ cutline.logit(cell_risk) ~ ' + 0.1 * ' ~ cutline.logit(transition_risk) ~ ')'
        ) }}
    end
{%- endmacro %}

{# a and b for each of the keys and date. The relation has those, trained_through, and the counts
   and priors that the function takes. One call fits all the dates of the first key. #}
{% macro fitted_transitions(relation, keys, strength) -%}
    {%- set fit = (keys + ['service_date']) | join(', ') -%}
    {%- set block = keys[0] if keys else 'true' -%}
    with numbered as (
        select
            *,
            {{ block }} as block_id,
            cast(dense_rank() over (partition by {{ block }} order by {{ fit }}) as bigint) as fit_id
        from {{ relation }}
    ),

    blocks as (
        select
            block_id,
            {{ cutline.pack(
                ['fit_id', 'step', 'starts_full', 'n_pairs', 'n_full', 'prior_a', 'prior_b']
            ) }} as counts
        from numbered
        group by block_id
    ),

    fits as (
        select
            block_id,
            {{ cutline.unpack('cutline_fit_transitions(counts, ' ~ cutline.double(strength) ~ ')') }} as fit
        from blocks
    )

    select
        {{ fit }},
        max(fits.fit.a) as a,
        max(fits.fit.b) as b,
        cast(sum(numbered.n_pairs) as bigint) as n_pairs,
        max(numbered.trained_through) as trained_through
    from numbered
    inner join fits on numbered.block_id = fits.block_id and numbered.fit_id = fits.fit.fit_id
    group by {{ fit }}
{%- endmacro %}
