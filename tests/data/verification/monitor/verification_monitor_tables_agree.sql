{{ cutline.monitor_disagreements('verification') }}
