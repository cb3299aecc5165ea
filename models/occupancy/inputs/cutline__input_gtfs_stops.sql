{{ cutline.given_input('gtfs_stops') }}
