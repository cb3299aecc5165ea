{{ cutline.given_input('pair_scores') }}
