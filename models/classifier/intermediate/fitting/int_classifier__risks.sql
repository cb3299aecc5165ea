with samples as (
    select * from {{ ref('int_classifier__samples') }}
    where {{ cutline.setting('ranks_by_risk') }}
),

totals as (
    select
        samples.sample_id,
        cells.risk_segment as segment,
        cells.score as cut,
        sum(cells.positives) as positives,
        sum(cells.positives + cells.negatives) as weight,
        sum(case when cells.is_positive then cells.n_events else 0 end) as n_positives
    from {{ ref('int_classifier__cells') }} as cells
    inner join samples on cells.split_id = samples.split_id
    where cells.day_key is null and {{ cutline.is_chosen_on('samples', 'cells.fold') }}
    group by all
),

-- A segment that only other splits have is fitted on nothing, and so is like the whole.
segments as (
    select
        model,
        segment,
        row_number() over (partition by model order by segment <> '(all)', segment) - 1 as place
    from (
        select
            model,
            segment
        from {{ ref('int_classifier__rows_counted') }}
        where {{ cutline.setting('thresholds_by') }} = 'segment'
        union
        select
            model,
            '(all)' as segment
        from {{ ref('int_classifier__rows_counted') }}
    ) as names
),

bands as (
    select
        samples.sample_id,
        segments.segment,
        segments.place,
        levels.cut,
        levels.next_cut,
        coalesce(totals.positives, 0) as positives,
        coalesce(totals.weight, 0) as weight,
        cast(coalesce(totals.n_positives, 0) as bigint) as n_positives
    from samples
    inner join {{ ref('int_classifier__policy_splits') }} as splits
        on samples.split_id = splits.split_id
    inner join segments on splits.model = segments.model
    inner join {{ ref('int_classifier__levels') }} as levels on samples.split_id = levels.split_id
    left join totals
        on
            samples.sample_id = totals.sample_id
            and segments.segment = totals.segment
            and levels.cut = totals.cut
),

blocks as (
    select
        sample_id,
        {{ cutline.pack(['place', 'cut', 'positives', 'weight', 'n_positives']) }} as bands
    from bands
    group by sample_id
),

fits as (
    select
        sample_id,
        {{ cutline.unpack('cutline_band_risks(bands)') }} as fit
    from blocks
),

risks as (
    select
        fits.sample_id,
        fit.*  -- noqa: RF01,RF03
    from fits
)

select
    bands.sample_id,
    bands.segment,
    bands.cut,
    bands.next_cut,
    risks.risk
from risks
inner join bands
    on
        risks.sample_id = bands.sample_id
        and risks.place = bands.place
        and risks.cut = bands.cut
