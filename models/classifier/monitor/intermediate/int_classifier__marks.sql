-- Run by `cutline export`, on the study.
with positives as (
    select predictions.score
    from {{ ref('stg_classifier__predictions') }} as predictions
    inner join {{ ref('classifier__verdict') }} as verdict on predictions.model = verdict.model
    where predictions.is_positive and predictions.split <> 'new'
)

{{ cutline.score_marks('positives') }}
