-- Run by `cutline export`, on the study: the held-out dev accounts and the test accounts together.
{{ cutline.verification_tallies(ref('int_verification__chosen_rates')) }}
