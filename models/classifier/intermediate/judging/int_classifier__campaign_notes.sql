{{ config(materialized='ephemeral') }}

select
    {{ cutline.note(
        "'campaigns'", 'model', cutline.place_text('split'),
        n_affected='greatest(round(1 / (campaign_variance + worst_of_events)), 1)',
    ) }}
from {{ ref('int_classifier__campaigns') }} as campaigns
inner join {{ ref('int_classifier__samples') }} as samples
    on campaigns.sample_id = samples.sample_id
inner join {{ ref('int_classifier__policy_splits') }} as splits
    on samples.split_id = splits.split_id
where samples.fold = 0 and campaign_variance > 2 * worst_of_events
