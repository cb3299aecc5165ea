name: cutline
profile: cutline
require-dbt-version: [">=1.11.0", "<2.0.0"]

test-paths: [tests/data]

flags:
  indirect_selection: buildable
  send_anonymous_usage_stats: false
  skip_nodes_if_on_run_start_fails: true
  require_generic_test_arguments_property: true

on-run-start: "{{ cutline.start_build() }}"
on-run-end: "{{ cutline.finish_build(results) }}"

models:
  cutline:
    +materialized: table
    classifier: &layers
      staging:
        +schema: staging
      intermediate:
        +schema: intermediate
      monitor:
        +enabled: "{{ (var('cutline', {}).get('frozen_policy') or var('frozen_policy', '')) != '' }}"
        intermediate:
          +schema: intermediate
    verification: *layers
    occupancy: *layers
    functions:
      +materialized: cutline_function

# A refusal gives a `message` for each problem with the input, and stops the models that follow.
data_tests:
  cutline:
    classifier: &refusals
      refusals: &refusal
        +tags: [refusal]
        +fail_calc: count(error(message))
      monitor:
        refusals: *refusal
    verification: *refusals
    occupancy: *refusals

seeds:
  cutline:
    +schema: staging
