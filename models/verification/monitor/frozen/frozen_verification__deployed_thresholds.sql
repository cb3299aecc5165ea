{{ cutline.frozen_table('verification__deployed_thresholds') }}
