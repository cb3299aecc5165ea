{# keys, metric, estimate #}
{% macro ranking_metrics(relation, keys, prior=cutline.setting('dcf_prior')) -%}
    with ranking__columns as ({{ cutline.ranking_columns(relation, keys, prior) }})

    {{ cutline.metrics_as_rows('ranking__columns', keys, cutline.ranking_metric_names()) }}
{%- endmacro %}

{# The same as columns. #}
{% macro ranking_columns(relation, keys, prior=cutline.setting('dcf_prior'), by_kernel=false) -%}
    {%- if by_kernel %}
    with ranking__counts as ({{ cutline.kernel_counts(relation, keys, every_score=false) }})
    {%- else %}
    with ranking__folded as ({{ cutline.folded_events(relation, keys) }}),

    ranking__counts as ({{ cutline.threshold_counts('ranking__folded', keys) }})
    {%- endif %}

    select * from ({{ cutline.curve_metrics('ranking__counts', keys, prior) }}) as metrics
{%- endmacro %}

{# The ranking metrics as columns, from the rows of `threshold_counts`. Each row is the end of one
   straight piece of the ROC curve, which climbs by `rise` over `run`; no formula needs their order.
   A flat piece changes no metric, so only the first is read. All are NULL without both classes,
   or with a missing label. #}
{% macro curve_metrics(counts, keys, prior=cutline.setting('dcf_prior')) -%}
    with curve__pieces as (
        select
            {{ cutline.key_list(keys) }}
            {{ cutline.ratio('positives', 'tp + fn') }} as rise,
            {{ cutline.ratio('negatives', 'fp + tn') }} as run,
            {{ cutline.ratio('fn', 'tp + fn') }} as fnr,
            {{ cutline.ratio('fp', 'fp + tn') }} as fpr,
            {{ cutline.ratio('tp', 'tp + fp') }} as precision,
            {{ cutline.double(prior) }} as dcf_prior
        from {{ counts }}
        where positives > 0 or tp + fp = 0
    ),

    -- The larger error rate is least where the two cross, or else at the nearer end of the piece.
    curve__crossings as (
        select
            *,
            least(greatest(coalesce({{ cutline.ratio('fpr - fnr', 'rise + run') }}, 0), 0), 1) as back
        from curve__pieces
    ),

    curve__totals as (
        select
            {{ cutline.key_list(keys) }}
            count(fnr + fpr) = count(*) as is_defined,
            sum(rise * (1 - fpr + run / 2)) as roc_auc,
            sum(rise * precision) as average_precision,
            min(greatest(fpr - back * run, fnr + back * rise)) as eer,
            min((dcf_prior * fnr + (1 - dcf_prior) * fpr) / least(dcf_prior, 1 - dcf_prior)) as min_dcf
        from curve__crossings
        group by all
    )

    select
        {{ cutline.key_list(keys) }}
        {%- for metric in cutline.ranking_metric_names() %}
        case when is_defined then {{ cutline.clipped(metric, 0, 1) }} end as {{ metric }}{{ ',' if not loop.last }}
        {%- endfor %}
    from curve__totals
{%- endmacro %}
