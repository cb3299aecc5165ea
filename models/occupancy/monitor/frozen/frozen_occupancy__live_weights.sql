{{ cutline.frozen_table('occupancy__live_weights') }}
