{# The study's own data confirm nothing. Where there are times, a check leaves out the study's days.
   Elsewhere the export holds marks of its data: digests, from which no id can be read. #}

{# Whether a day is no later than the last of the study. #}
{% macro is_study_day(day, expected) -%}
    coalesce({{ day }} <= (select max(study_sums.last_day) from {{ expected }} as study_sums), false)
{%- endmacro %}

{# A note on the rows of `given`, each a `noun`, that `is_of_study` left out. #}
{% macro own_data_note(given, noun) -%}
    select {{ cutline.note(
        "case when n_own = n_given then 'not_later' else 'overlaps_study' end",
        subject=cutline.literal(noun), n_affected='n_own', n_total='n_given'
    ) }}
    from (select count(*) as n_given, count(case when is_of_study then 1 end) as n_own from {{ given }}) as counts
    where n_own > 0
{%- endmacro %}

{# A reference repeats one only in the same account and word. Any other clip is its content. #}
{% macro clip_mark(clips, contents) -%}
    {{ cutline.seeded_order('mark', [
        contents ~ '.sample_fingerprint',
        'case when ' ~ clips ~ ".kind = 'reference' then concat(" ~ clips ~ ".account_id, '|', " ~ clips ~ '.word) end',
    ]) }}
{%- endmacro %}

{# Scores can be too many to keep, so these are a sample: the lowest marks of the positives' scores.
   A mark also holds how often its score occurs. Then fresh data share under 40% of them by chance,
   however coarse the scores are. #}
{% macro score_marks(positives) -%}
    select {{ cutline.seeded_order('mark', ['score', 'count(*)']) }} as mark
    from {{ positives }}
    group by score
    order by mark
    limit {{ cutline.most_score_marks() }}
{%- endmacro %}

{% macro most_score_marks() %}2000{% endmacro %}

{# A note if most of the later positives are the study's, or most of the study's are among them.
   Two samples can be compared only as far as both reach. #}
{% macro repeated_scores_note(positives, study_marks) -%}
    select {{ cutline.note("'repeats_study'") }}
    from (
        select
            mark,
            sum(in_study) as in_study,
            sum(in_later) as in_later,
            greatest(
                sum(sum(in_study)) over (order by mark), sum(sum(in_later)) over (order by mark)
            ) as place
        from (
            select mark, 1 as in_study, 0 as in_later from {{ study_marks }}
            union all
            select mark, 0 as in_study, 1 as in_later from ({{ cutline.score_marks(positives) }}) as later
        ) as both_sides
        group by mark
    ) as marks
    where place < {{ cutline.most_score_marks() }}
    having 2 * sum(in_study * in_later) > least(sum(in_study), sum(in_later))
{%- endmacro %}
