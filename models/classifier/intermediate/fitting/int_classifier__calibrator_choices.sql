with losses as (
    select distinct
        model,
        calibrator,
        cv_log_loss,
        min(cv_log_loss) over (partition by model) as least_loss
    from {{ ref('int_classifier__calibrator_fits') }}
)

-- Among equal losses, the simplest.
select
    model,
    calibrator,
    cv_log_loss,
    least_loss is not null and row_number() over (
        partition by model
        order by
            {{ cutline.at_most('cv_log_loss', 'least_loss') }} desc,
            case calibrator when 'none' then 1 when 'platt' then 2 else 3 end asc
    ) = 1 as is_chosen
from losses
