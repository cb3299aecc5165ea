{{ cutline.given_input('vehicles') }}
