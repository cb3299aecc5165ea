{{ cutline.given_input('trips_performed') }}
