with given as (select count(*) as n_trials from {{ ref('stg_verification__trials') }}),

binned as (
    select coalesce(sum(n_trials), 0) as n_trials from {{ ref('int_verification__trials_binned') }}
)

select given.n_trials
from given
inner join binned on given.n_trials <> binned.n_trials
