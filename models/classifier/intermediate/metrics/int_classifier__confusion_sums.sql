with thresholds as ({{ cutline.setting_rows('thresholds', 'threshold') }}),

-- F1 is no share of events, but it rises with one: the Jaccard index, tp / (tp + fp + fn).
definitions as (
    select classes.*
    from (
        values
        ('accuracy', true, 'hit', 'miss'), ('accuracy', false, 'miss', 'hit'),
        ('precision', true, 'hit', ''), ('precision', false, 'miss', ''),
        ('recall', true, 'hit', 'miss'),
        ('fpr', false, 'hit', 'miss'),
        ('jaccard', true, 'hit', 'miss'), ('jaccard', false, 'miss', '')
    ) as classes (rate, is_positive, if_flagged, if_passed)
),

cells as (
    select
        bands.group_id,
        definitions.rate,
        bands.cluster_id,
        bands.highest_cleared as cut,
        {%- for state in ['flagged', 'passed'] %}
            case when if_{{ state }} = 'hit' then total_weight else 0 end as hits_if_{{ state }},
            case when if_{{ state }} = 'miss' then total_weight else 0 end as misses_if_{{ state }},
        {%- endfor %}
        bands.n_events
    from {{ ref('int_classifier__score_bands') }} as bands
    inner join definitions on bands.is_positive = definitions.is_positive
),

levels as (
    select
        event_groups.group_id,
        definitions.rate,
        {{ cutline.setting('score_sign') }} * thresholds.threshold as cut
    from {{ ref('int_classifier__groups') }} as event_groups
    cross join definitions
    cross join thresholds
    where definitions.is_positive or definitions.rate = 'fpr'
),

sums as ({{ cutline.swept_sums('cells', 'levels', ['group_id', 'rate']) }})

select * from sums
where cut < {{ cutline.infinity() }}
