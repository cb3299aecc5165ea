-- A vehicle shows as a column named for it or holding its ids, and a single event as a time.
-- The YAML lists every column.
{% set outputs = [
    'poll_outcomes', 'pair_outcomes', 'route_outcomes', 'routes', 'cells', 'timetable',
    'half_hours', 'isotonic_steps', 'transitions', 'live_weights', 'live_history', 'gates',
    'metrics', 'comparisons', 'calibration', 'reading_metrics', 'reading_comparisons',
    'reading_calibration', 'diagnostics', 'notes', 'verdict'
] %}

with fleet as (
    select * from {{ ref('int_occupancy__vehicles_numbered') }}
),

-- An id with no digit could be one of our own words, and a route or a stop may share an id.
vehicles as (
    select vehicle_id as id from fleet
    where translate(vehicle_id, '0123456789', '') != vehicle_id
    except
    select route_id from {{ ref('int_occupancy__outcomes_counted') }}
    except
    select stop_id from {{ ref('stg_occupancy__stops') }}
    except
    select stop_name from {{ ref('stg_occupancy__stops') }}
    except
    select {{ cutline.band_name('band_number') }} from {{ ref('int_occupancy__pairs_counted') }}
),

shown (place, id, is_forbidden) as (
    select
        '',
        '',
        false
    {% for output in outputs %}
        {% set relation = ref('occupancy__' ~ output) %}
        {% set node = graph.nodes['model.cutline.occupancy__' ~ output] if execute else {} %}
        {% for column in node.get('columns', []) %}
            union all
            select distinct
                '{{ output }}.{{ column }}',
                case
                    when lower(typeof({{ column }})) in ('varchar', 'string')
                        then {{ cutline.text(column) }}
                end,
                {{ column.startswith('vehicle') }} or lower(typeof({{ column }})) like '%time%'
            from {{ relation }}
        {% endfor %}
    {% endfor %}
)

select distinct place from shown
where is_forbidden or id in (select vehicles.id from vehicles)
