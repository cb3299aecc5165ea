select
    concat(
        'Setting main_words names "', word, '", which dev has no reference or trial for.'
    ) as message
from ({{ cutline.setting_rows('main_words', 'word') }}) as named
where
    word not in (select known.word from {{ ref('int_verification__words') }} as known)
    and exists (select 1 from {{ ref('int_verification__clip_groups') }})
