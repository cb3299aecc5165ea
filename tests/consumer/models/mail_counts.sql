with events as (
    select
        spam_score as score,
        is_spam as is_positive,
        1 as weight
    from {{ ref('scored_mail') }}
)

select * from ({{ cutline.threshold_counts('events', []) }}) as counts
