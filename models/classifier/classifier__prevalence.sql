with prevalences as (
    {{ cutline.setting_rows('prevalences', 'prevalence') }}
)

select
    model,
    split,
    threshold,
    prevalence,
    {{ cutline.precision_at('recall', 'fpr', 'prevalence') }} as precision,
    {{ cutline.precision_at('recall_lower', 'fpr_upper', 'prevalence') }} as precision_lower,
    {{ cutline.precision_at('recall_upper', 'fpr_lower', 'prevalence') }} as precision_upper,
    10000 * fpr * (1 - prevalence) as false_positives_per_10k,
    recall,
    fpr,
    'Assumes that recall and FPR stay as measured when the prevalence changes.' as assumption
from {{ ref('classifier__confusion') }}
cross join prevalences
where segment = '(all)'
