{% set most_sentences = 7 %}
{% set statuses = ['broken', 'no_decision', 'unconfirmed', 'holds'] %}

with worded as (
    {{ cutline.worded_notes(ref('int_classifier__findings'), ref('classifier_sentences')) }}
),

findings as (
    select
        worded.subject as model,
        worded.topic,
        worded.message,
        findings.status,
        case findings.status
            {%- for status in statuses %}
                when '{{ status }}' then {{ loop.index }}
            {%- endfor %}
        end as badness
    from worded
    inner join {{ ref('int_classifier__findings') }} as findings
        on {{ cutline.same_keys(['subject', 'topic', 'detail'], 'worded', 'findings') }}
),

placed as (
    select
        *,
        min(badness) over (partition by model) as worst,
        row_number() over (partition by model order by badness, topic, message) as place
    from findings
),

-- Too many new rows break the queue, yet what the thresholds say of each row stands.
judged as (
    select
        model,
        max(case when place = 1 then status end) as status,
        not bool_or(status = 'broken' and topic not like 'new%') as is_unrefuted,
        concat_ws(
            ' ',
            {%- for place in range(1, most_sentences + 1) %}
                max(case when place = {{ place }} and badness = worst then message end),
            {%- endfor %}
            {{ cutline.text('null') }}
        ) as reason
    from placed
    group by model
),

rankings as (
    select
        metrics.model,
        metrics.estimate as average_precision
    from {{ ref('classifier__metrics') }} as metrics
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on metrics.model = splits.model and metrics.split = splits.split
    where
        splits.is_choice_split
        and metrics.segment = '(all)'
        and metrics.metric = 'average_precision'
)

-- Test has no part in the order, or the first model's test figures would be flattered.
select
    judged.model,
    judged.status,
    judged.reason,
    evidence.split,
    judged.is_unrefuted and coalesce(evidence.is_candidate, false) as is_offered,
    row_number() over (
        order by
            case
                when choices.is_chosen then round(ln(choices.cost_per_event + 1e-300), 9)
            end nulls last,
            coalesce(judged.model = {{ cutline.setting('baseline.model') }}, false) desc,
            round(rankings.average_precision, 9) desc nulls last,
            judged.model
    ) as place
from judged
left join {{ ref('int_classifier__evidence') }} as evidence on judged.model = evidence.model
left join {{ ref('int_classifier__choices') }} as choices
    on judged.model = choices.model and choices.fold = 0
left join rankings on judged.model = rankings.model
