{% set measures = cutline.policy_measures() %}

with of_days as (
    select * from {{ ref('int_classifier__ranked_cells') }}
    where day_key is not null and arrivals > 0
),

review_cuts as (
    select * from {{ ref('int_classifier__cuts') }}
    where action = 'review'
),

cells as (
    select
        of_days.sample_id,
        of_days.split_id,
        {%- for measure in measures %}
            sum(of_days.{{ measure }}) as {{ measure }},
        {%- endfor %}
        cast(of_days.day_key as bigint) as day_key,
        case
            when {{ cutline.setting('overflow') }} = 'carry' then review_cuts.cut
            else of_days.review_key
        end as review_key,
        of_days.block_key
    from of_days
    {{ cutline.join_range(
        'review_cuts', 'of_days.sample_id = review_cuts.sample_id',
        'of_days.review_key', 'review_cuts.cut', 'review_cuts.next_cut'
    ) }}
    group by all
),

sample_days as (
    select
        cells.sample_id,
        cells.day_key,
        days.traffic / sum(cells.arrivals) as scale
    from cells
    inner join {{ ref('int_classifier__days') }} as days
        on cells.split_id = days.split_id and cells.day_key = days.day_key
    group by cells.sample_id, cells.day_key, days.traffic
),

{% for relation, columns in {
    'cells': ['day_key', 'review_key', 'block_key'] + measures,
    'sample_days': ['day_key', 'scale'],
}.items() %}
    packed_{{ relation }} as (
        select
            sample_id,
            {{ cutline.pack(columns) }} as {{ relation }}
        from {{ relation }}
        group by sample_id
    ),
{% endfor %}

packed_candidates as (
    select
        sample_id,
        {{ cutline.pack(['review_cut', 'block_cut', 'capacity_factor']) }} as candidates
    from {{ ref('int_classifier__candidates') }}
    group by sample_id
),

worked as (
    select
        sample_id,
        {{ cutline.unpack(
            'cutline_work_queues(cells, sample_days, candidates, '
            ~ cutline.setting('week_capacity') ~ ', ' ~ cutline.setting('overflow') ~ ')'
        ) }} as queue
    from packed_cells
    inner join packed_sample_days using (sample_id)
    inner join packed_candidates using (sample_id)
)

select
    worked.sample_id,
    queue.*  -- noqa: RF03
from worked
