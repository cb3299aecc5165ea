unit_tests:
  - name: classifier_status_needs_held_out_evidence_of_a_gain
    model: int_classifier__results
    given:
      - input: ref('int_classifier__evidence')
        format: csv
        rows: |
          model,is_candidate,flags_nothing,is_held_out,recall,recall_upper,chosen_recall,chosen_recall_lower,was_chosen_at_a_loss,extra_cost_lower,extra_cost_upper,is_separated
          sound,true,false,true,0.7,0.8,0.7,0.6,false,-9,-1,false
          collapsed,true,false,true,0.0,0.1,0.7,0.6,false,-9,-1,false
          slipped,true,false,true,0.68,0.685,0.7,0.69,false,-9,-1,false
          costly,true,false,true,0.7,0.8,0.7,0.6,false,1,9,false
          doubtful,true,false,true,0.7,0.8,0.7,0.6,false,-9,1,false
          in_sample,true,false,false,0.7,0.8,0.7,0.6,false,-9,-1,false
          perfect,true,false,true,1.0,1.0,1.0,0.9,false,-9,-1,true
    expect:
      format: csv
      rows: |
        model,result,status
        sound,holds,holds
        collapsed,recall_fell,broken
        slipped,holds,holds
        costly,worse_than_nothing,broken
        doubtful,not_clearly_better,unconfirmed
        in_sample,in_sample,unconfirmed
        perfect,label_follows_score,unconfirmed

  - name: classifier_queue_waits_over_a_closed_weekend
    model: int_classifier__run_queue
    overrides:
      vars: {settings: {review_capacity: 10, weekday_capacity: {sat: 0, sun: 0}}}
    given:
      - input: ref('int_classifier__run_days')
        rows:
          - {run_id: 1, day_key: 3, queued: 4, scale: 1}
          - {run_id: 1, day_key: 4, queued: 6, scale: 2}
          - {run_id: 1, day_key: 7, queued: 30, scale: 1}
    expect:
      rows:
        - {day_key: 3, backlog: 0, wait_days: 0}
        - {day_key: 4, backlog: 2, wait_days: 3}
        - {day_key: 7, backlog: 22, wait_days: 3}
