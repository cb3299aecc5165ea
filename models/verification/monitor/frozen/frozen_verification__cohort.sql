{{ cutline.frozen_table('verification__cohort', [
    ['place', 'int64'], ['account_key', 'string'], ['account_number', 'int64'],
    ['word', 'string'], ['n_frames', 'int64'],
    ['frames', 'binary'],
]) }}
