-- Risk never falls as the score rises, so a cut on it is a threshold on each segment's score.
with choices as (
    select * from {{ ref('int_classifier__choices') }}
    where fold = 0
)

select
    model,
    '(all)' as segment,
    review_threshold,
    block_threshold,
    comparison,
    review_cut,
    block_cut,
    {{ cutline.double('null') }} as review_priority
from choices
where not {{ cutline.setting('ranks_by_risk') }}
union all
select
    model,
    segment,
    review_cut as review_threshold,
    block_cut as block_threshold,
    '>=' as comparison,
    review_cut,
    block_cut,
    review_priority
from (
    select
        choices.model,
        risks.segment,
        min(case
            when risks.risk >= choices.block_cut then risks.cut
            when risks.risk >= choices.review_cut and not {{ cutline.setting('ranks_by_amount') }}
                then risks.cut
            else {{ cutline.infinity() }}
        end) as review_cut,
        min(
            case
                when risks.risk >= choices.block_cut then risks.cut
                else {{ cutline.infinity() }}
            end
        )
            as block_cut,
        case when {{ cutline.setting('ranks_by_amount') }} then min(choices.review_cut) end
            as review_priority
    from choices
    inner join {{ ref('int_classifier__risks') }} as risks on choices.sample_id = risks.sample_id
    group by choices.model, risks.segment
) as by_risk
