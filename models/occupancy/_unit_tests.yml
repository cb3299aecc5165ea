unit_tests:
  - name: occupancy_holidays_count_as_weekend
    model: int_occupancy__dates_numbered
    overrides:
      vars: {settings: {holidays: ["2026-03-03"]}}
    given:
      - input: ref('int_occupancy__pairs_counted')
        rows:
          - {service_date: 2026-03-02, is_reading: true}
          - {service_date: 2026-03-03, is_reading: true}
      - input: ref('occupancy_gates')
    expect:
      rows:
        - {service_date: 2026-03-02, is_weekend: false}
        - {service_date: 2026-03-03, is_weekend: true}
        - {service_date: 2026-03-04, is_weekend: false}

  - name: occupancy_a_route_is_lost_with_most_polls_or_many_steps_back
    model: occupancy__routes
    given:
      - input: ref('int_occupancy__outcomes_counted')
        format: csv
        rows: |
          route_id,loss,is_reading,n_polls
          half,,true,20
          half,impossible,false,20
          most,,true,20
          most,impossible,false,20
          most,silence,false,1
          tiny,impossible,false,19
          back,,true,39
          back,step_back,false,20
      - input: ref('int_occupancy__targets_termed')
        rows: []
      - input: ref('int_occupancy__routes_numbered')
        rows: []
    expect:
      rows:
        - {route_id: half, main_loss: impossible, is_lost: false}
        - {route_id: most, main_loss: impossible, is_lost: true}
        - {route_id: tiny, main_loss: impossible, is_lost: false}
        - {route_id: back, main_loss: step_back, is_lost: true}

  - name: occupancy_the_first_unbeaten_model_is_recommended
    model: int_occupancy__models_ranked
    given:
      - input: ref('occupancy__reading_comparisons')
        format: csv
        rows: |
          cohort,lead_s,model,baseline,verdict
          (all),180,timetable,live,live
          (all),180,live,markov,markov
          (all),180,markov,interval_weighted,undecided
          (all),180,interval_weighted,markov,undecided
          (all),60,interval_weighted,live,live
    expect:
      rows:
        - {model: timetable, is_recommended: false}
        - {model: live, is_recommended: false}
        - {model: markov, is_recommended: false}
        - {model: interval_weighted, is_recommended: true}

  - name: occupancy_the_bus_is_said_to_hurt_only_by_a_margin_that_matters
    model: occupancy__notes
    given:
      - input: ref('occupancy__reading_comparisons')
        format: csv
        rows: |
          cohort,lead_s,model,baseline,verdict,baseline_estimate,ci_lower
          (all),60,live,timetable,timetable,0.05,0.0001
          (all),900,live,timetable,timetable,0.05,0.001
      - input: ref('occupancy_sentences')
        rows:
          - {topic: bus_hurts, severity: warning, sentence: "From {estimate} s"}
      - {input: ref('int_occupancy__cohorts_gated'), rows: []}
      - {input: ref('int_occupancy__dates_numbered'), rows: []}
      - {input: ref('int_occupancy__input_notes'), rows: []}
      - {input: ref('int_occupancy__routes_flagged'), rows: []}
      - {input: ref('occupancy__cells'), rows: []}
      - {input: ref('occupancy__gates'), rows: []}
      - {input: ref('occupancy__poll_outcomes'), rows: []}
      - {input: ref('occupancy_gates'), rows: []}
    expect:
      rows:
        - {message: From 900 s}

  - name: occupancy_a_gate_needs_each_of_its_counts
    model: int_occupancy__cohorts_gated
    given:
      - input: ref('int_occupancy__cohorts_listed')
        format: csv
        rows: |
          cohort,service_date,is_judged,n_events,n_positives
          enough,2026-03-02,true,196,18
          enough,2026-03-03,true,1,1
          enough,2026-03-04,true,1,1
          enough,2026-03-05,true,1,0
          enough,2026-03-06,true,1,0
          one short,2026-03-02,true,196,17
          one short,2026-03-03,true,1,1
          one short,2026-03-04,true,1,1
          one short,2026-03-05,true,1,0
          one short,2026-03-06,true,1,0
      - input: ref('occupancy_gates')
    expect:
      rows:
        - {cohort: enough, gate: descriptive}
        - {cohort: one short, gate: provisional}
