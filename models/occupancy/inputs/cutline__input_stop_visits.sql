{{ cutline.given_input('stop_visits') }}
