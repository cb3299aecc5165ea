{{ cutline.frozen_table('occupancy__expected') }}
