{{ cutline.frozen_table('classifier__expected') }}
