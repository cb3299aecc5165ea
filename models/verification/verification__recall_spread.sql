select
    split,
    word,
    count(*) as n_accounts,
    percentile_cont(0.25) within group (order by recall) as recall_p25,
    percentile_cont(0.5) within group (order by recall) as recall_median,
    percentile_cont(0.75) within group (order by recall) as recall_p75,
    count(*) filter (where recall = 0) as accounts_at_zero
from {{ ref('verification__account_recall') }}
group by split, word
