{# <area>__monitor_notes: the area's `own` notes, then what is in doubt, unconfirmed or over. #}
{% macro monitor_notes(tests, rules, expected, own, noun) -%}
with whole as (
    select * from {{ tests }}
    where segment = '(all)'
),

standard as (
    select {{ cutline.note(
        "'not_confirmed'",
        subject=cutline.measure_words(),
        detail="case when is_limit then concat('within its limit of ', " ~ cutline.figure_text('limit_value')
            ~ ") else concat('near the ', " ~ cutline.figure_text('expected') ~ ", ' expected') end",
        estimate='estimate',
        limit_value='limit_value'
    ) }}
    from whole
    where is_latest and must_confirm and (state = 'unconfirmed' or (state <> 'holds' and not raises_alarm))
    union all
    select distinct {{ cutline.note("'not_measured'", subject=cutline.measure_words()) }}
    from {{ rules }}
    where
        must_confirm and coalesce(limit_value, factor) is not null
        and measure in (select measure from {{ expected }})
        and measure not in (select measure from whole)
    union all
    select {{ cutline.note(
        "'ended_alarm'", subject=cutline.measure_words(), detail="max(case when state = 'broken' then period end)"
    ) }}
    from whole
    where raises_alarm
    group by measure
    having bool_or(state = 'broken') and not bool_or(state = 'broken' and is_latest)
    union all
    select {{ cutline.note(
        "'confirmed'",
        subject=cutline.measure_words(),
        detail='concat(' ~ cutline.figure_text('estimate') ~ ", case when since = '(all)' then '' else concat(' in the data from the week of ', since, ' on') end)"
    ) }}
    from whole
    where
        is_latest and must_confirm and state = 'holds' and kind <> 'exact'
        and (select count(*) from whole where is_latest and raises_alarm and state = 'broken') = 0
    union all
    select * from {{ own }}
)

select topic, message, severity, subject
from ({{ cutline.worded_notes('standard', cutline.monitor_sentences()) }}) as worded
union all
select 'doubtful', {{ cutline.finding_sentence('doubtful') }}, 'warning', {{ cutline.measure_words() }}
from whole
where
    is_latest and raises_alarm and state = 'doubtful'
    and measure not in (select measure from whole where is_latest and raises_alarm and state = 'broken')
union all
-- The whole can hide one segment that has failed.
select 'failing_segment', {{ cutline.finding_sentence('moved', noun) }}, 'warning', segment
from {{ tests }}
where segment <> '(all)' and raises_alarm and state = 'broken'
{%- endmacro %}
