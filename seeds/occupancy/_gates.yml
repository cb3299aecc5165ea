version: 2

seeds:
  - name: occupancy_gates
    description: One row for each gate, with the least data that a cohort needs to reach it.
