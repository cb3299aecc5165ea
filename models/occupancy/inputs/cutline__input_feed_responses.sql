{{ cutline.given_input('feed_responses') }}
