-- Each group has each threshold once. The rows are stored in order, so sorting them costs far less
-- than grouping them.
select *
from (
    {{ cutline.with_previous(
        ref('int_classifier__threshold_counts'), ['group_id'], 'threshold', 'threshold'
    ) }}
) as steps
where own_value = previous_value
