with fitted as (
    select count(*) * {{ cutline.setting('folds') }} * {{ cutline.setting('repeats') }} as n_fits
    from ({{ cutline.setting_rows('target_fars', 'target_far') }}) as targets
)

select
    'folds x repeats x the number of target_fars is ' || {{ cutline.text('n_fits') }}
    || ', and the limit is 20000. Lower one of them.' as message
from fitted
where
    n_fits > 20000
    and (
        exists (select 1 from {{ ref('stg_verification__clips') }})
        or exists (select 1 from {{ ref('stg_verification__trials') }})
    )
