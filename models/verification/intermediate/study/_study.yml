models:
  - name: int_verification__clip_groups
    description: >-
      One row per account, split, kind and word: clips, or a user's trials, that are counted
      together.
    data_tests:
      - cutline.grain:
          name: int_verification__clip_groups_grain
          arguments: {keys: [account_id, split, kind, word]}

  - name: int_verification__words
    description: One row per evaluated word. Words that are not main share `threshold_index` -1.
    data_tests:
      - cutline.grain:
          name: int_verification__words_grain
          arguments: {keys: [word]}

  - name: int_verification__vocabulary
    description: One row per word of any clip, evaluated or not.
    data_tests:
      - cutline.grain:
          name: int_verification__vocabulary_grain
          arguments: {keys: [word_index]}

  - name: int_verification__accounts
    description: One row per account, with its split and stratum.
    data_tests:
      - cutline.grain:
          name: int_verification__accounts_grain
          arguments: {keys: [account_id]}

  - name: int_verification__design
    description: >-
      One row: the sizes that decide what can be fitted.
    data_tests:
      - cutline.grain:
          name: int_verification__design_grain
          arguments: {keys: [has_input]}

  - name: int_verification__policies
    description: One row per scale, scope and target that is compared.
    data_tests:
      - cutline.grain:
          name: int_verification__policies_grain
          arguments: {keys: [scale, scope, target_far]}

  - name: int_verification__fits
    description: >-
      One row per fold of each repeat, and one for all of dev (repeat 0). Repeat 1 is there again
      for each word that is left untaught.
    data_tests:
      - cutline.grain:
          name: int_verification__fits_grain
          arguments: {keys: [repeat, fold, untaught_word]}

  - name: int_verification__queries
    description: >-
      One row per usable clip that is not a reference, with its place in the cohorts' order.
    data_tests:
      - cutline.grain:
          name: int_verification__queries_grain
          arguments: {keys: [clip_id]}

  - name: int_verification__set_orders
    description: >-
      One row per set seed, account, word and candidate reference, in the order a set takes them.
    data_tests:
      - cutline.grain:
          name: int_verification__set_orders_grain
          arguments: {keys: [set_seed, account_index, reference_index]}

  - name: int_verification__fit_blocks
    description: One row per block of fits, with the folds, accounts and words that a UDF needs.

  - name: int_verification__study_block
    description: >-
      One row: the clips, pair scores and set orders, packed for a UDF.
