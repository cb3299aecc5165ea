{{ cutline.frozen_table('classifier__marks', [['mark', 'int64']]) }}
