{% for action, done in {'pass': 'passed', 'review': 'reviewed', 'block': 'blocked'}.items() %}
    select
        model,
        split,
        segment,
        '{{ action }}' as action,
        case when split = 'new' then {{ done }}_arrivals else {{ done }}_judged end as n_events,
        {%- set is_known = "split <> 'new' and " ~ done ~ '_unknowns = 0' %}
        case when {{ is_known }} then {{ done }}_positives end as positives,
        case when {{ is_known }} then {{ done }}_negatives end as negatives,
        case
            when {{ is_known }}
                then
                    {{ cutline.ratio(
                        done ~ '_positives', done ~ '_positives + ' ~ done ~ '_negatives'
                    ) }}
        end as positive_share,
        {{ done }}_amount as amount
    from {{ ref('int_classifier__run_totals') }}
    {{ 'union all' if not loop.last }}
{% endfor %}
