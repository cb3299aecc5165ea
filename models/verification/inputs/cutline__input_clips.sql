{{ cutline.given_input('clips') }}
