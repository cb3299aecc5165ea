{% set columns = 'topic, subject, detail, estimate, limit_value, n_affected, n_total' %}

with worst_segments as (
    select
        segments.*,
        whole.missed as all_missed
    from {{ ref('classifier__policy_segments') }} as segments
    inner join {{ ref('classifier__models') }} as models
        on segments.model = models.model and segments.split = models.split
    inner join {{ ref('classifier__policy_segments') }} as whole
        on models.model = whole.model and models.split = whole.split and whole.segment = '(all)'
    where segments.recall_upper < whole.recall_lower and segments.recall is not null
    qualify
        row_number() over (
            partition by segments.model order by round(segments.recall_upper, 9), segments.segment
        ) = 1
),

notes as (
    select {{ columns }} from {{ ref('int_classifier__findings') }}
    where status <> 'holds'
    union
    select * from {{ ref('int_classifier__day_notes') }}
    union
    select * from {{ ref('int_classifier__input_notes') }}
    union
    select
        {{ cutline.note(
            "'weak_segment'", 'model', 'segment', 'recall', n_affected='missed',
            n_total='all_missed'
        ) }}
    from worst_segments
    union
    select
        {{ cutline.note(
            "'backtest_gaps'", 'model', n_affected='count(*) - count(block_threshold)',
            n_total='count(*)'
        ) }}
    from {{ ref('classifier__backtest') }}
    group by model
    having count(block_threshold) < count(*)
),

worded as ({{ cutline.worded_notes('notes', ref('classifier_sentences')) }}),

models as (
    select count(*) as n_models from {{ ref('classifier__models') }}
),

-- What holds for every model is said once.
shared as (
    select
        *,
        count(*) over (partition by topic, message) = models.n_models as is_general
    from worded
    cross join models
)

-- A topic may have several sentences, which the catalogue tells apart after a dot.
select
    split_part(topic, '.', 1) as topic,
    case when is_general then message else concat('Model ', subject, ': ', message) end as message,
    severity,
    case when not is_general then subject end as subject,
    detail,
    min(estimate) as estimate,
    min(limit_value) as limit_value,
    min(n_affected) as n_affected,
    min(n_total) as n_total
from shared
group by all
