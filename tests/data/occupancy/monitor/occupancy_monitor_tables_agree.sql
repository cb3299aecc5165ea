{{ cutline.monitor_disagreements('occupancy') }}
