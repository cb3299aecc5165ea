name: consumer
profile: consumer

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

vars:
  cutline:
    predictions: "{{ ref('scored_mail') }}"
    columns:
      predictions: {score: spam_score, label: is_spam}
    thresholds: [0.9]
