{{ cutline.given_input('stops') }}
