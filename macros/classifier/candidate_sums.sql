{# The rates that the search follows along each action's cuts. Blocked overflow comes from the review
   band, and clusters as it does. #}
{% macro searched_rates() -%}
    select *
    from (
        values ('review', 'recall'), ('review', 'load'), ('review', 'precision'), ('block', 'precision')
    ) as wanted (action, rate)
    where action = 'block' or rate <> 'precision' or {{ cutline.setting('overflow') }} = 'block'
{%- endmacro %}

{# Joins to `outcomes` the rows of the flagged totals that say how its events cluster: of_recall,
   of_load and of_blocks. #}
{% macro join_candidate_sums(flagged) -%}
    {%- for rate in ['recall', 'load'] %}
    inner join (select * from {{ flagged }} where rate = '{{ rate }}') as of_{{ rate }}
        on outcomes.sample_id = of_{{ rate }}.sample_id and outcomes.review_cut = of_{{ rate }}.cut
    {%- endfor %}
    inner join (select * from {{ flagged }} where rate = 'precision') as of_blocks
        on
            outcomes.sample_id = of_blocks.sample_id
            and of_blocks.action = case when outcomes.has_blocked_overflow then 'review' else 'block' end
            and of_blocks.cut = case when outcomes.has_blocked_overflow then outcomes.review_cut else outcomes.block_cut end
{%- endmacro %}
