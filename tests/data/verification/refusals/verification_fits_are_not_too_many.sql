with sizes as (
    select
        {{ cutline.setting('folds') }} * {{ cutline.setting('repeats') }} as n_fits,
        count(*) as n_targets
    from ({{ cutline.setting_rows('target_fars', 'target_far') }}) as targets
)

select
    'folds x repeats is ' || {{ cutline.text('n_fits') }} || ', with '
    || {{ cutline.counted('n_targets', 'target') }} || '. The limits are 1000, and 20000 once '
    || 'multiplied by the number of target_fars. Lower one of these settings.' as message
from sizes
where
    (n_fits > 1000 or n_fits * n_targets > 20000)
    and (
        exists (select 1 from {{ ref('stg_verification__clips') }})
        or exists (select 1 from {{ ref('stg_verification__trials') }})
    )
