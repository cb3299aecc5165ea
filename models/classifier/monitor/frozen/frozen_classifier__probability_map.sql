{{ cutline.frozen_table('classifier__probability_map') }}
