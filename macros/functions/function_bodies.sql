{# The stored functions, which exist in DuckDB alone. A parameter
   left NULL takes the setting of the build. #}
{% macro threshold_counts_function() -%}
    with checked__events as ({{ cutline.checked_events() }}),

    checked__merged as ({{ cutline.merged_ties('checked__events') }}),

    checked__counts as ({{ cutline.sorted_counts('checked__merged') }})

    -- The rates come after the sort, which then has half as much to carry.
    select *, {{ cutline.confusion_rates() }}
    from (select threshold, tp, fp, fn, tn from checked__counts order by threshold desc)
{%- endmacro %}

{% macro confusion_at_function() -%}
    with checked__events as ({{ cutline.checked_events() }}),

    checked__flags as (
        select
            is_positive,
            sum(weight) as weight,
            case coalesce(comparison, {{ cutline.setting('comparison') }})
                when '>=' then {{ cutline.is_flagged('score', 'cutoff::double', "'>='") }}
                when '>' then {{ cutline.is_flagged('score', 'cutoff::double', "'>'") }}
                else error('comparison must be ''>='' or ''>''.')
            end as is_flagged
        from checked__events
        group by all
    ),

    checked__counts as (
        select
            {%- for cell, condition in {
                'tp': 'is_flagged and is_positive',
                'fp': 'is_flagged and not is_positive',
                'fn': 'not is_flagged and is_positive',
                'tn': 'not is_flagged and not is_positive',
            }.items() %}
            coalesce(sum(case when {{ condition }} then weight end), 0) as {{ cell }},
            {%- endfor %}
        from checked__flags
    )

    select
        {{ cutline.checked('cutoff::double', 'not isnan(cutoff::double)', 'The threshold must be a number') }} as threshold,
        *,
        {{ cutline.confusion_rates() }}
    from checked__counts
{%- endmacro %}

{% macro ranking_metrics_function() -%}
    {%- set prior = cutline.parameter('prior', 'dcf_prior', '> 0', '< 1') -%}
    with checked__events as ({{ cutline.checked_events() }})

    select * from ({{ cutline.ranking_columns('checked__events', prior) }})
{%- endmacro %}

{% macro bootstrap_metrics_function() -%}
    {%- set metrics = ['roc_auc', 'average_precision'] -%}
    with checked__events as ({{ cutline.checked_events() }}),

    checked__columns as ({{ cutline.ranking_columns('checked__events') }}),

    checked__estimates as ({{ cutline.metrics_as_rows('checked__columns', [], metrics) }}),

    checked__replicates as (
        {{ cutline.metric_replicates(
            'checked__events',
            [],
            metrics,
            cutline.parameter('seed', 'seed', '>= 0', '< 2147483648'),
            cutline.parameter('n_replicates', 'bootstrap_replicates', '>= 20', '<= 100000'),
        ) }}
    ),

    checked__resampled as (select * from checked__estimates left join checked__replicates using (metric))

    select * from (
        {{ cutline.replicate_intervals(
            'checked__resampled', [], cutline.parameter('confidence', 'confidence', '>= 0.5', '< 1'), sizes=[]
        ) }}
    )
    order by metric desc
{%- endmacro %}
