{{ cutline.verification_tallies(ref('int_verification__monitor_rates')) }}
