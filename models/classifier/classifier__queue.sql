select
    loads.model,
    loads.split,
    coalesce({{ cutline.text('queue.day') }}, '(all)') as day,
    queue.day_number,
    queue.arrived,
    queue.reviewed,
    queue.overflowed,
    queue.backlog,
    queue.wait_days,
    queue.capacity as review_capacity
from {{ ref('int_classifier__run_queue') }} as queue
inner join {{ ref('int_classifier__run_loads') }} as loads on queue.run_id = loads.run_id
