{{ cutline.frozen_table('occupancy__verdict') }}
