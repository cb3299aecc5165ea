{# The tallies of `rates`, which has account_id, word, trial_kind, n_clips, n_trials and n_accepted,
   with the word (all) for the totals. A clip's trials rise and fall together, so it is the event. #}
{% macro verification_tallies(rates) -%}
{%- set shares = {} -%}
{%- for measure, kind in {'recall': 'positive', 'far': 'non_speech', 'other_word_far': 'other_word'}.items() -%}
    {%- do shares.update({measure: ['n_events * accept_rate', "case when trial_kind = '" ~ kind ~ "' then n_events end"]}) -%}
{%- endfor -%}
with counted as (
    select
        '(all)' as period,
        cast(null as date) as day,
        word as segment,
        account_id as cluster_id,
        trial_kind,
        n_clips as n_events,
        {{ cutline.ratio('n_accepted', 'n_trials') }} as accept_rate
    from {{ rates }}
),

whole as (select * from counted where segment = '(all)'),

words as (select * from counted where segment <> '(all)'),

accounts as (
    select
        period, day, segment, cluster_id,
        1 as n_events,
        cast(not {{ cutline.at_most('accept_rate', cutline.setting('far_cap')) }} as int) as is_over
    from whole
    where trial_kind = 'non_speech' and whole.n_events >= {{ cutline.setting('min_non_speech_clips') }}
)

select * from ({{ cutline.monitor_tallies('whole', shares) }}) as tallied
union all
select * from ({{ cutline.monitor_tallies('words', shares) }}) as tallied where segment <> '(all)'
union all
select * from ({{ cutline.monitor_tallies('accounts', {'share_over_far_cap': ['is_over', '1']}) }}) as tallied
{%- endmacro %}
