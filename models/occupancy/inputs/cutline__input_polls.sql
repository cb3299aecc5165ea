{{ cutline.given_input('polls') }}
