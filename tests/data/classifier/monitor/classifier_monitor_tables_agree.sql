{{ cutline.monitor_disagreements('classifier') }}
