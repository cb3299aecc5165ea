unit_tests:
  - name: occupancy_holidays_count_as_weekend
    model: int_occupancy__dates_numbered
    overrides:
      vars: {settings: {holidays: ["2026-03-03"]}}
    given:
      - input: ref('int_occupancy__evidence_counted')
        rows: [{service_date: 2026-03-02}, {service_date: 2026-03-03}]
      - input: ref('occupancy_gates')
    expect:
      rows:
        - {service_date: 2026-03-02, is_weekend: false}
        - {service_date: 2026-03-03, is_weekend: true}
        - {service_date: 2026-03-04, is_weekend: false}
