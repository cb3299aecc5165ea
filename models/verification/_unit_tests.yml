unit_tests:
  - name: verification_over_the_cap_means_in_70_percent_of_repeats
    model: verification__accounts_over_cap
    given:
      - input: ref('verification__account_outcomes')
        format: sql
        rows: |
          select
            'raw' as scale, 'common' as scope, 0.02 as target_far, account_id,
            20 as non_speech_clips, true as is_counted,
            case when repeat < n_over then 0.06 else otherwise end as far
          from (values ('seven', 7, 0.0), ('six', 6, 0.05), ('unscored', 0, null))
            as accounts (account_id, n_over, otherwise)
          cross join range(10) as repeats (repeat)
      - input: ref('int_verification__accounts')
        rows:
          - {account_id: seven, alias_number: 27}
          - {account_id: six, alias_number: 1}
          - {account_id: unscored, alias_number: 2}
    expect:
      rows:
        - {account_id: seven, account_alias: AA, repeats_over_cap: 7}

  - name: verification_a_policy_qualifies_in_90_percent_of_repeats_and_on_other_words
    model: verification__operating_points
    given:
      - input: ref('int_verification__policies')
        format: csv
        rows: |
          scale,scope,target_far,is_pinned
          raw,common,0.01,false
          raw,common,0.02,false
          raw,common,0.03,false
          raw,common,0.04,false
      - input: ref('verification__thresholds')
        format: csv
        rows: |
          scale,scope,target_far,repeat,word,threshold
          raw,common,0.01,0,(all),3
          raw,common,0.02,0,(all),2
          raw,common,0.03,0,(all),1
          raw,common,0.04,0,(all),0
      - input: ref('int_verification__far_spread')
        format: csv
        rows: |
          scale,scope,target_far,repeats,repeats_within_cap
          raw,common,0.01,10,9
          raw,common,0.02,10,8
          raw,common,0.03,10,10
          raw,common,0.04,10,10
      - input: ref('verification__confusion')
        format: csv
        rows: |
          scale,scope,target_far,word,trial_kind,n_trials,accept_rate
          raw,common,0.01,(all),positive,100,0.5
          raw,common,0.02,(all),positive,100,0.6
          raw,common,0.03,(all),positive,100,0.7
          raw,common,0.04,(all),positive,100,0.8
          raw,common,0.04,(all),other_word,100,0.05
          raw,common,0.01,(all),other_word,100,0.1
          raw,common,0.02,(all),other_word,100,0.059
          raw,common,0.03,(all),other_word,100,0.11
      - input: ref('int_verification__other_word_errors')
        format: csv
        rows: |
          scale,scope,target_far,standard_error
          raw,common,0.01,0.01
          raw,common,0.02,0.06
      - input: ref('int_verification__untaught_rates')
        rows: [{scale: raw, scope: common, target_far: 0.04, untaught_word_far: 0.11}]
      - input: ref('verification__accounts_over_cap')
        rows: []
    expect:
      format: csv
      rows: |
        threshold,is_within_cap,is_within_other_word_cap,other_word_margin,has_margin,is_chosen
        3,true,true,0.01,false,true
        2,false,true,0.025,true,false
        1,true,false,0.025,false,false
        0,true,false,0.025,true,false

  - name: verification_a_threshold_splits_no_tie_and_takes_the_higher_fit
    model: int_verification__thresholds_at_targets
    given:
      - input: ref('int_verification__false_trials')
        format: csv
        rows: |
          scale,fit_index,threshold_index,trial_kind,score,weight,account_share
          top3_contrast,1,-1,non_speech,9,1,0.1
          top3_contrast,1,-1,non_speech,5,2,0.2
          top3_contrast,1,-1,non_speech,1,7,0.7
          top3_contrast,1,-1,other_word,8,1,0.1
          top3_contrast,1,-1,other_word,7,2,0.2
          top3_contrast,1,-1,other_word,2,7,0.7
      - input: ref('int_verification__policies')
        rows:
          - {policy_number: 1, scale: top3_contrast, scope: common, target_far: 0.2}
          - {policy_number: 2, scale: top3_contrast, scope: common, target_far: 0.3}
      - input: ref('int_verification__words')
        rows: []
    expect:
      rows:
        - {policy_number: 1, threshold: 9, fitted_kind: non_speech}
        - {policy_number: 2, threshold: 7, fitted_kind: other_word}

  - name: verification_the_cap_on_other_words_can_break_a_policy_that_keeps_its_far
    model: int_verification__cap_reasons
    given:
      - input: ref('verification__operating_points')
        rows: [{is_chosen: true, is_qualified: true, scale: top3_contrast, other_word_cap: 0.1}]
      - input: ref('verification__untaught_words')
        rows: []
      - input: ref('verification__limit_checks')
        rows:
          - {split: test, setting: far_cap, status: holds, n_accounts: 30}
          - {split: test, setting: other_word_cap, status: broken, n_accounts: 30}
          - {split: held_out, setting: far_cap, status: unconfirmed, n_accounts: 30}
    expect:
      rows:
        - {precedence: 1, status: broken, topic: other_word_cap_broken}
        - {precedence: 6, status: unconfirmed, topic: untaught_words_unmeasured}

  - name: verification_recall_must_stand_clear_of_other_words
    model: int_verification__rate_reasons
    given:
      - input: ref('verification__operating_points')
        rows: [{is_chosen: true, recall: 0.9}]
      - input: ref('verification__metrics')
        rows:
          - {split: test, word: (all), trial_kind: positive, ci_lower: 0.3, ci_upper: 0.9}
          - {split: test, word: (all), trial_kind: other_word, ci_lower: 0.2, ci_upper: 0.4}
    expect:
      rows:
        - {precedence: 9, status: unconfirmed, topic: recall_unconfirmed}
