-- Inputs that are well formed row by row, yet cannot be evaluated as a whole.
with splits as (
    select
        model,
        split,
        concat(
            case when model = '(all)' then '' else concat(' of model "', model, '"') end,
            case when split = '(all)' then '' else concat(' in split ', split) end
        ) as place,
        sum(n_rows) - sum(n_with_event_id) as n_without_id,
        sum(n_unlabelled) filter (where action = '(all)') as n_unexplained,
        sum(sum(case when split <> 'new' then n_weighted else 0 end)) over () > 0 as has_weight
    from {{ ref('int_classifier__rows_counted') }}
    group by model, split
),

problems as (
    select
        model,
        split,
        concat(
            'predictions: label is blank in ', {{ cutline.counted('n_unexplained', 'row') }}, place,
            ', with no weight or action to say how rows were picked for labelling. ',
            'Add one of those columns, ',
            'or set "unlabelled: ignore" if the labels are missing at random.'
        ) as message
    from splits
    where
        split <> 'new' and n_unexplained > 0 and not has_weight
        and {{ cutline.setting('unlabelled') }} = 'stop'
    union all
    select
        model,
        split,
        concat(
            'predictions: event_id is missing in ',
            {{ cutline.counted('n_without_id', 'row') }},
            place,
            '. Each new row needs one, so that its decision can be matched to it.'
        ) as message
    from splits
    where split = 'new' and n_without_id > 0
)

select message from problems
order by model, split, message
