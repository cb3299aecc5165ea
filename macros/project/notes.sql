{# The select list of one note. The topic is SQL; its sentence is in the area's seed. #}
{% macro note(
    topic, subject='null', detail='null', estimate='null', limit_value='null', n_affected='null', n_total='null'
) -%}
    {{ topic }} as topic,
    {{ cutline.text(subject) }} as subject,
    {{ cutline.text(detail) }} as detail,
    {{ cutline.double(estimate) }} as estimate,
    {{ cutline.double(limit_value) }} as limit_value,
    cast(round({{ n_affected }}) as bigint) as n_affected,
    cast(round({{ n_total }}) as bigint) as n_total
{%- endmacro %}

{# The notes with their severity and message. `sentences` has topic, severity and sentence, in which
   {column} stands for a column of the note, {estimate%} and {limit_value%} for percentages, and
   {s} for the plural ending that n_affected asks for. A topic with no sentence gets a NULL message. #}
{% macro worded_notes(notes, sentences) -%}
    {#- Rounding must not give "80%, under the 80% that you asked for". -#}
    {%- set estimate_percent -%}
        case
            when abs(estimate - limit_value) < 0.001 then concat({{ cutline.number_text('100 * estimate') }}, '%')
            else {{ cutline.percent_text('estimate') }}
        end
    {%- endset -%}
    {%- set blanks = {
        's': "case when n_affected = 1 then '' else 's' end",
        'n_affected': cutline.count_text('n_affected'),
        'n_total': cutline.count_text('n_total'),
        'estimate%': estimate_percent,
        'limit_value%': cutline.percent_text('limit_value'),
        'estimate': cutline.number_text('estimate'),
        'limit_value': cutline.number_text('limit_value'),
        'detail': 'detail',
        'subject': 'subject',
    } -%}
    select
        notes.topic,
        {{ 'replace(' * blanks | length }}sentence
        {%- for blank, value in blanks.items() %}, '{{ '{' ~ blank ~ '}' }}', coalesce({{ value }}, '')){% endfor %} as message,
        severity,
        subject,
        detail,
        estimate,
        limit_value,
        n_affected,
        n_total
    from {{ notes }} as notes
    left join {{ sentences }} as sentences on notes.topic = sentences.topic
{%- endmacro %}
