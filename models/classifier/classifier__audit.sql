with wording (check_name, finding, consequence, needs) as (
    values
    (
        'account_in_two_splits', 'Accounts in more than one split',
        'The results may not carry over to new accounts.', 'account_id and two splits'
    ),
    (
        'content_in_two_splits', 'Contents in more than one split',
        'A model that remembers them looks better than it is.', 'content_id and two splits'
    ),
    (
        'test_not_later', 'Test rows that are not later than all other rows',
        'The test does not show how the model fares in the future.',
        'event_at in test and in another split'
    ),
    (
        'few_positives', 'Splits with under 30 labelled positives, counted for each model',
        'A few events can move recall and the chosen policy a long way.', 'rows outside split new'
    ),
    (
        'prevalence_differs', 'Pairs of splits whose prevalence differs, counted for each model',
        'Precision, review load and calibration will differ with it.',
        'two splits whose prevalence is known'
    ),
    (
        'label_before_event', 'Rows whose label is dated before their event',
        'A time is wrong, or the label was there for the model to see.', 'event_at and labelled_at'
    ),
    (
        'auc_below_half', 'Splits with a ROC AUC under 0.5, counted for each model',
        'The score or positive_label may be the wrong way round.',
        'a split whose ROC AUC is defined'
    )
),

checks as (
    select
        check_name,
        cast(case when n_checked > 0 then n_offending end as bigint) as n_offending
    from {{ ref('int_classifier__checks') }}
    where exists (select 1 from {{ ref('int_classifier__rows_counted') }})
)

select
    checks.check_name,
    case
        when checks.n_offending > 0 then 'warn'
        when checks.n_offending = 0 then 'ok'
        else 'not_checked'
    end as status,
    checks.n_offending,
    case
        when checks.n_offending > 0
            then
                concat(
                    wording.finding,
                    ': ',
                    {{ cutline.text('checks.n_offending') }},
                    '. ',
                    wording.consequence
                )
        when checks.n_offending = 0 then concat(wording.finding, ': none.')
        else concat('This check needs ', wording.needs, '.')
    end as detail
from checks
inner join wording on checks.check_name = wording.check_name
