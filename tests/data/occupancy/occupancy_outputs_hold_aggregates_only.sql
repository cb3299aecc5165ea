-- A vehicle shows as a column named for it or holding its ids, and a single event as a time.
{% set outputs = [
    'poll_outcomes', 'pair_outcomes', 'cells', 'transitions', 'live_weights', 'live_history',
    'gates', 'metrics', 'comparisons', 'calibration', 'diagnostics', 'notes'
] %}

with fleet as (
    select * from {{ ref('int_occupancy__vehicles_numbered') }}
),

-- An id with no digit could be one of our own words, and a route or a stop may share an id.
vehicles as (
    select vehicle_id as id from fleet
    where translate(vehicle_id, '0123456789', '') != vehicle_id
    except
    select route_id from fleet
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
        {% for column in (adapter.get_columns_in_relation(relation) if execute else []) %}
            {% set type = column.dtype | lower %}
            {% if 'vehicle' in column.name | lower or 'time' in type %}
                union all
                select '{{ output }}.{{ column.name }}', '', true
            {% elif type in ('varchar', 'string') %}
                union all
                select distinct '{{ output }}.{{ column.name }}', {{ column.name }}, false
                from {{ relation }}
            {% endif %}
        {% endfor %}
    {% endfor %}
)

select distinct place from shown
where is_forbidden or id in (select vehicles.id from vehicles)
