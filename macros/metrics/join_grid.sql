{# As `join_range`, for a join from all events: DuckDB would sort them, and Spark try every range. Each
   range is listed under the cells of a grid that it meets, so that a value tries only a few.
   `keys` maps the other side's expressions to columns of `ranges`, which is joined as `alias`. #}
{% macro join_grid(ranges, alias, keys, value, lower, upper) -%}
    {%- set columns = keys.values() | list -%}
    {#- The outermost ends are left off the grid, or an outlier would squeeze the rest into one cell. #}
    {%- set grids -%}
        select
            {% for column in columns %}{{ column }} as grid_{{ column }}, {% endfor %}
            {{ cutline.list_item('ends', 0) }} as grid_low,
            {{ cutline.list_item('ends', 1) }} - {{ cutline.list_item('ends', 0) }} as grid_width,
            4 * n_ranges as grid_size
        from (
            select
                {{ cutline.key_list(columns) }} count(*) as n_ranges,
                {{ cutline.percentiles(cutline.double(lower) ~ ' / 2', [0.02, 0.98]) }} as ends
            from {{ ranges }}
            where abs({{ lower }}) < {{ cutline.infinity() }}
            group by all
        ) as spans
    {%- endset -%}
    left join ({{ grids }}) as grids
        on true{% for own, column in keys.items() %} and {{ own }} is not distinct from grids.grid_{{ column }}{% endfor %}
    left join (
        select *, {{ cutline.unpack(cutline.integers_below('last_cell - first_cell + 1')) }} as nth_cell
        from (
            select ranges.*, {{ cutline.grid_cell(lower) }} as first_cell, {{ cutline.grid_cell(upper) }} as last_cell
            from {{ ranges }} as ranges
            left join ({{ grids }}) as grids
                on true{% for column in columns %} and ranges.{{ column }} is not distinct from grids.grid_{{ column }}{% endfor %}
        ) as placed
    ) as {{ alias }}
        on
            {{ cutline.grid_cell(value) }} = {{ alias }}.first_cell + {{ alias }}.nth_cell
            {%- for own, column in keys.items() %}
            and {{ own }} is not distinct from {{ alias }}.{{ column }}
            {%- endfor %}
            and {{ value }} >= {{ alias }}.{{ lower }} and {{ value }} < {{ alias }}.{{ upper }}
{%- endmacro %}

{# It never falls as the value rises, even by rounding. Cells are finer at the ends, where probabilities crowd. #}
{% macro grid_cell(value) -%}
    {%- set place = 'least(greatest(' ~ cutline.ratio(value ~ ' / 2 - grids.grid_low', 'grids.grid_width') ~ ', 0), 1)' -%}
    {{ cutline.floor_int('coalesce(grids.grid_size, 0) * (sqrt(sqrt(' ~ place ~ ')) - sqrt(1 - ' ~ place ~ '))') }}
{%- endmacro %}
