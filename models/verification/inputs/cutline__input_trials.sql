{{ cutline.given_input('trials') }}
