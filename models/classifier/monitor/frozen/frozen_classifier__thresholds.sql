{{ cutline.frozen_table('classifier__thresholds') }}
