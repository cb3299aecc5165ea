select 'Setting policy needs the scale raw, the only one that the trials input has.' as message
from {{ ref('int_verification__design') }}
where has_trials and {{ cutline.setting('policy.scale') }} != 'raw'
union all
select 'Setting policy has the scope per_word, but there is no main word. Use common.' as message
from {{ ref('int_verification__design') }}
where can_fit and n_main_words = 0 and {{ cutline.setting('policy.scope') }} = 'per_word'
order by message desc
