{{ cutline.frozen_table('verification__expected') }}
