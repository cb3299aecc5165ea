{# The stored functions, which exist in DuckDB alone. A parameter
   left NULL takes the setting of the build. #}
{% macro threshold_counts_function(by_kernel=false) -%}
    with checked__events as ({{ cutline.checked_events() }}),

    checked__counts as ({{ (cutline.kernel_counts if by_kernel else cutline.threshold_counts)('checked__events', []) }})

    select threshold, tp, fp, fn, tn, {{ cutline.confusion_rates() }} from checked__counts
{%- endmacro %}

{% macro confusion_at_function() -%}
    {%- set cutoff = 'cutoff::text::double' -%}
    with checked__events as ({{ cutline.checked_events('score::double = try_cast(' ~ cutoff ~ ' as float)') }}),

    -- Multiplying by 0 or 1 is exact, and quicker than grouping or branching.
    checked__flags as (
        select
            weight * is_positive::double as positives,
            weight - positives as negatives,
            case coalesce(comparison, {{ cutline.setting('comparison') }})
                when '>=' then {{ cutline.is_flagged('score', cutoff, "'>='") }}
                when '>' then {{ cutline.is_flagged('score', cutoff, "'>'") }}
                else error('comparison must be ''>='' or ''>''.')
            end::double as flagged
        from checked__events
    ),

    checked__counts as (
        select
            coalesce(sum(positives * flagged), 0) as tp,
            coalesce(sum(negatives * flagged), 0) as fp,
            coalesce(sum(positives - positives * flagged), 0) as fn,
            coalesce(sum(negatives - negatives * flagged), 0) as tn
        from checked__flags
    )

    select
        {{ cutline.checked(cutoff, 'not isnan(' ~ cutoff ~ ')', 'The threshold must be a number') }} as threshold,
        *,
        {{ cutline.confusion_rates() }}
    from checked__counts
{%- endmacro %}

{% macro ranking_metrics_function(by_kernel=false) -%}
    {%- set prior = cutline.parameter('prior', 'dcf_prior', '> 0', '< 1') -%}
    with checked__events as ({{ cutline.checked_events('false') }})

    select * from ({{ cutline.ranking_columns('checked__events', [], prior, by_kernel) }})
{%- endmacro %}

{% macro bootstrap_metrics_function() -%}
    {%- set metrics = ['roc_auc', 'average_precision'] -%}
    with checked__events as ({{ cutline.checked_events('false') }}),

    checked__columns as ({{ cutline.ranking_columns('checked__events', []) }}),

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
