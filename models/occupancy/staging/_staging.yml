version: 2

models:
  - name: stg_occupancy__polls
    description: One row for each poll as read. From here on `stop_seq` is the last stop passed.

  - name: stg_occupancy__stops
    description: One row for each listed stop of a route.
