{{ cutline.given_input('gtfs_trips') }}
