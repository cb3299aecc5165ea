-- One backward model or split among others is only an audit warning, and fails its own policy.
select
    case
        when {{ cutline.setting('score_sign') }} = 1
            then
                'predictions: positives have clearly lower scores than negatives. If the score is '
                || 'a distance, set "score_direction: lower"; otherwise check positive_label.'
        else
            'predictions: positives have clearly higher scores than negatives. '
            || 'Remove "score_direction: lower", or check positive_label.'
    end as message
from {{ ref('classifier__metrics') }}
where metric = 'roc_auc' and segment = '(all)' and estimate is not null
having
    max(estimate) < 0.4
    and bool_or(
        coalesce(ci_upper, estimate) < 0.5 and least(n_positives, n_events - n_positives) >= 5
    )
