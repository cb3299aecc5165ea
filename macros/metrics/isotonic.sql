{# The isotonic fit of the label on the score, as straight pieces that tile the whole line:
   keys, lower_score, upper_score, lower_value, upper_value. The first and the last are flat. #}
{% macro isotonic_fit(relation, keys) -%}
    with isotonic__steps as (
        select
            {{ cutline.key_list(keys) }}
            {{ cutline.double('score') }} as score,
            sum(case when is_positive then {{ cutline.double('source.weight') }} else 0 end) as positives,
            sum({{ cutline.double('source.weight') }}) as weight
        from {{ relation }} as source
        where source.weight > 0 and is_positive is not null
        group by all
    ),

    isotonic__blocks as (
        select {{ cutline.key_list(keys) }} {{ cutline.pack(['score', 'positives', 'weight']) }} as steps
        from isotonic__steps
        group by all
        having count(*) > 0
    ),

    isotonic__pieces as (
        select {{ cutline.key_list(keys) }} {{ cutline.unpack('cutline_isotonic_pieces(steps)') }} as piece
        from isotonic__blocks
    )

    select {{ cutline.key_list(keys) }} piece.lower_score, piece.upper_score, piece.lower_value, piece.upper_value
    from isotonic__pieces
{%- endmacro %}

{# The relation with one more column, `calibrated`, which is NULL for keys that have no fit. #}
{% macro isotonic_apply(relation, fit, keys, score='score') -%}
    select
        source.*,
        case
            when piece.lower_value = piece.upper_value then piece.lower_value
            else
                piece.lower_value + (piece.upper_value - piece.lower_value)
                * ((source.{{ score }} - piece.lower_score) / (piece.upper_score - piece.lower_score))
        end as calibrated
    from {{ relation }} as source
    {{ cutline.join_range(
        fit ~ ' as piece',
        cutline.same_keys(keys, 'source', 'piece'),
        'source.' ~ score,
        'piece.lower_score',
        'piece.upper_score'
    ) }}
{%- endmacro %}
