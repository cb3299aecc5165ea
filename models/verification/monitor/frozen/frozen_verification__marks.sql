{{ cutline.frozen_table('verification__marks', [['mark', 'int64']]) }}
