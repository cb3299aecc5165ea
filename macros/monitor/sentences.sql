{# A row of monitor_tests in words. The three areas share these sentences, so they are not a seed. #}
{% macro finding_sentence(finding, noun="segment") -%}
    {%- set opening = {'moved': "'The '", 'doubtful': "'It may be chance, but the '"}[finding] -%}
    concat(
        {{ opening }}, {{ cutline.measure_words() }},
        case when segment <> '(all)' then concat(' of {{ noun }} ', segment) else '' end,
        case
            when since = '(all)' then ' is '
            else concat(case when kind = 'exact' then ' in' else ' since' end, ' the week of ', since, ' is ')
        end,
        {{ cutline.figure_text('estimate') }},
        case when direction = 1 then ', above ' else ', below ' end,
        case
            when is_limit then concat('the limit of ', {{ cutline.figure_text('limit_value') }}, '.')
            else concat('the ', {{ cutline.figure_text('expected') }}, ' expected.')
        end
    )
{%- endmacro %}

{% macro measure_words() -%}
    case measure
        when 'far' then 'false accept rate on non-speech'
        when 'longest_wait_days' then 'longest wait in days'
        when 'other_word_far' then 'share of other words accepted'
        when 'share_over_far_cap' then 'share of accounts over far_cap'
        when 'brier_over_base_rate' then 'Brier score as a multiple of that of one rate'
        else concat(
            case when right(measure, 8) = '_per_day' then 'number of ' else '' end,
            replace(replace(measure, '_', ' '), 'brier', 'Brier score')
        )
    end
{%- endmacro %}

{% macro figure_text(number) -%}
    case
        when kind = 'share' then {{ cutline.percent_text(number) }}
        else {{ cutline.number_text('case when ' ~ number ~ ' >= 10 then round(' ~ number ~ ', 1) when ' ~ number ~ ' >= 1 then round(' ~ number ~ ', 2) else ' ~ number ~ ' end') }}
    end
{%- endmacro %}

{# For cutline.worded_notes. A warning keeps a policy from holding. #}
{% macro monitor_sentences() -%}
    (select * from (values
        {%- for topic, severity, sentence in [
            ('not_measured', 'warning', 'The {subject} cannot be measured on this data, so it is not confirmed.'),
            ('not_confirmed', 'warning', 'The data do not confirm that the {subject} is {detail}.'),
            ('confirmed', 'info', 'The {subject} is {detail}.'),
            ('ended_alarm', 'info', 'The {subject} raised an alarm, last in the week of {detail}, and has since come back.'),
            ('no_labels', 'warning', 'No label is in yet, so only the load and the actions are judged.'),
            ('unlabelled_action', 'warning', 'The events with the action {subject} have no sample of labels, so recall is unknown. Label some at random, negatives too.'),
            ('stale_labels', 'warning', 'Recall was last measured in the week of {detail}, although later events are old enough to have labels.'),
            ('young_events', 'info', 'Labels may still come for {n_affected} recent event{s}, which so far count for the load alone.'),
            ('not_later', 'warning', 'All the {subject} date from the study, so they say nothing new. Check data from after it.'),
            ('overlaps_study', 'info', '{n_affected} of {n_total} {subject} date from the study, and are left out.'),
            ('repeats_study', 'warning', 'The data repeat positives of the study, score for score, so they confirm nothing. Check only data from after it.'),
            ('left_out', 'info', '{n_affected} of {n_total} {subject} could not be judged: {detail}.'),
            ('mostly_left_out', 'warning', '{n_affected} of {n_total} {subject} could not be judged: {detail}.'),
        ] %}
        ('{{ topic }}', '{{ severity }}', '{{ sentence }}'){{ ',' if not loop.last }}
        {%- endfor %}
    ) as listed (topic, severity, sentence))
{%- endmacro %}

{# Past a quarter, what is left out could hide a failure. #}
{% macro left_out_note(noun, n_affected, n_total, why) -%}
    {{ cutline.note(
        'case when 4 * ' ~ n_affected ~ ' > ' ~ n_total ~ " then 'mostly_left_out' else 'left_out' end",
        subject=cutline.literal(noun), detail=cutline.literal(why), n_affected=n_affected, n_total=n_total
    ) }}
{%- endmacro %}
