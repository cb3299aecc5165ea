{{ cutline.given_input('vehicle_positions') }}
