{# A select of one rule: the measure must not go `side` ('above' or 'below') a `limit`, or else what
   was expected by more than a `factor`. `cause` is what has moved if it does, `unless` that has too.
   Without `must_confirm`, a rule lets the policy hold for as long as nothing speaks against it. #}
{% macro monitor_rule(
    measure, side, limit='null', factor='null', raises_alarm=true, must_confirm='false',
    cause=none, unless=none, by_segment=false
) -%}
    select
        '{{ measure }}' as measure,
        {{ {'above': 1, 'below': -1}[side] }} as direction,
        {{ cutline.double(limit) }} as limit_value,
        {{ cutline.double(factor) }} as factor,
        {{ raises_alarm | lower }} as raises_alarm,
        {{ must_confirm }} as must_confirm,
        {{ cutline.text(cutline.literal(cause)) }} as cause,
        {{ cutline.text(cutline.literal(unless)) }} as unless_moved,
        {{ by_segment | lower }} as by_segment
{%- endmacro %}

{# Two rules that raise no alarm, and only say what moved. #}
{% macro monitor_drift(measure, cause, unless=none, by_segment=false) -%}
    {%- for side in ['above', 'below'] %}
    {{ 'union all' if not loop.first }}
    {{ cutline.monitor_rule(
        measure, side, factor=1.25, raises_alarm=false, cause=cause, unless=unless, by_segment=by_segment
    ) }}
    {%- endfor %}
{%- endmacro %}
