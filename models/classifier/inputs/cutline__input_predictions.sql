{{ cutline.given_input('predictions') }}
