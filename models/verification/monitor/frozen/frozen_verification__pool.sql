{{ cutline.frozen_table('verification__pool', [
    ['place', 'int64'], ['account_key', 'string'], ['account_number', 'int64'],
    ['word', 'string'], ['n_frames', 'int64'],
    ['frames', 'binary'], ['is_lent', 'bool'], ['reference_key', 'int64'], ['cohort_scores', 'double[]'],
]) }}
