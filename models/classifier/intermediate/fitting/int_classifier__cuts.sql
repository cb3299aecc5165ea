{% set n_cuts = 128 %}
{% set n_paired_block_cuts = 32 %}

with samples as (
    select * from {{ ref('int_classifier__samples') }}
),

actions as ({{ cutline.values_of(['review', 'block'], 'action', 'text') }}),

-- A cut between two positives catches no more than the higher one does.
positive_keys as (
    select
        cells.sample_id,
        actions.action,
        case actions.action when 'review' then cells.review_key else cells.block_key end as cut
    from {{ ref('int_classifier__ranked_cells') }} as cells
    cross join actions
    where cells.day_key is null and cells.is_positive and {{ cutline.setting('policies') }} is null
),

searched as ({{ cutline.thinned_cuts('positive_keys', ['sample_id', 'action'], n_cuts) }}),

paired as ({{ cutline.thinned_cuts('searched', ['sample_id', 'action'], n_paired_block_cuts) }}),

supplied as ({{ cutline.supplied_policies() }}),

fixed as (
    select review_cut as cut from supplied
    union
    select block_cut as cut from supplied
    union
    select -{{ cutline.infinity() }} as cut
    union
    select {{ cutline.infinity() }} as cut
),

cuts as (
    select
        searched.*,
        paired.cut is not null as is_paired
    from searched
    left join paired using (sample_id, action, cut)
    where searched.cut > -{{ cutline.infinity() }}
    union all
    select
        samples.sample_id,
        actions.action,
        fixed.cut,
        true as is_paired
    from samples
    cross join actions
    cross join fixed
)

select
    *,
    lead(cut, 1, {{ cutline.infinity() }}) over (partition by sample_id, action order by cut)
        as next_cut
from cuts
