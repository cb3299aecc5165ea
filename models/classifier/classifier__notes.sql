{% set columns = 'topic, subject, detail, estimate, limit_value, n_affected, n_total' %}
{% set floor = cutline.setting('block_precision_floor') %}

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

-- The candidates that block tell why the recommended policy does not.
not_blocking as (
    select
        policies.model,
        max(case when policies.blocked > 0 then policies.block_precision_lower end) as best_assured
    from {{ ref('classifier__policies') }} as policies
    inner join {{ ref('classifier__models') }} as models on policies.model = models.model
    where
        policies.split <> 'test'
        and models.place = 1
        and models.status in ('holds', 'unconfirmed')
    group by policies.model, policies.split
    having bool_or(policies.is_chosen and policies.block_threshold = {{ cutline.infinity() }})
),

notes as (
    select {{ columns }} from {{ ref('int_classifier__findings') }}
    where status <> 'holds'
    union
    select * from {{ ref('int_classifier__day_notes') }}
    union
    select * from {{ ref('int_classifier__campaign_notes') }}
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
            "case when best_assured < " ~ floor ~ " then 'blocks_nothing.too_unsure' "
            "when best_assured is null then 'blocks_nothing.no_candidate' "
            "else 'blocks_nothing.dearer' end",
            'model', estimate='best_assured', limit_value=floor
        ) }}
    from not_blocking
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
