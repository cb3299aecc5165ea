# Cutline's settings. The values that are commented out are the defaults.

# Every random choice derives from this.
# seed: 0

# Level of intervals and limits.
# confidence: 0.95

# Resamples behind each interval.
bootstrap_replicates: 20

# Equal-width reliability bins.
# calibration_bins: 10

# Local zone, such as Asia/Seoul. Needed when times carry a zone.
# timezone: null

# The positive class, when labels are not 1/0, true/false or yes/no.
# positive_label: null

# Your column names: {predictions: {score: probability}}.
# columns: {}

# Cores to use; by default, all.
# threads: null

# Memory that DuckDB may use before it spills to disk, such as 2GB.
# memory_limit: null

# Where to report confusion counts.
# thresholds: [0.5]

# How a score is compared with a threshold that you supply.
# comparison: '>='

# Where to restate precision.
# prevalences: [0.001, 0.01, 0.1]

# Prior of a positive in min_dcf.
# dcf_prior: 0.05

# With blank labels: stop, or ignore them as missing at random.
# unlabelled: stop

# Candidate pairs, as [{review: 0.3, block: 0.9}]; by default, a search.
# policies: null

# Reviews a day.
review_capacity: 60

# Longest wait allowed for a review.
# max_wait_days: 1

# What becomes of a day's excess: carry, pass or block.
# overflow: carry

# The lower limit of block precision must reach this.
# block_precision_floor: 0.9

# Share of positives that must be caught.
min_recall: 0.7

# Cost of a missed positive, a wrong block and a review.
# costs: {miss: 10.0, false_block: 10.0, review: 1.0}

# Score scales to compare.
# scales: [raw, tnorm, top3_znorm]

# Account-mean false accept rates to fit thresholds for.
# target_fars: [0.01, 0.02, 0.03, 0.05, 0.07, 0.1]

# The cap on an account's false accept rate.
# far_cap: 0.05

# Share of accounts that must stay within the cap.
# cap_percentile: 0.75

# Folds of dev accounts.
folds: 2

# Times the folds are dealt.
repeats: 1

# Random orders of pooled references.
set_seeds: 1

# References in a set.
# set_size: 20

# References that one other account may lend to a set.
# max_pooled_per_account: 2

# non_speech clips in a cohort.
# cohort_size: 2000

# non_speech clips that an account needs for its FAR to count.
min_non_speech_clips: 2

# Positives that set a fold stratum.
# min_positive_clips: 5

# Words with their own threshold; by default the 4 with most positives.
# main_words: null

# Pins the choice: {scale: tnorm, scope: common, target_far: 0.02}.
# policy: null

# Distance between two frames: cosine or euclidean.
# dtw_distance: cosine

# How features are made from audio. Give any of the keys.
mfcc: {coefficients: 4, deltas: 0, hop_ms: 25}

# Longest gap that gives a point label.
# point_gap_s: 90.0

# A longer gap starts a new run.
# run_gap_s: 1800.0

# Fastest believable time for a stop.
# min_s_per_stop: 10.0

# Most stops that one pair may span.
# max_step: 6

# Named times of day; the rest is `other`.
# time_bands: {morning: '07:00-09:00', evening: '17:00-20:00'}

# Pseudo-observations from a cell's parent.
# shrinkage: 6.0

# How early a forecast is issued.
# forecast_lead_s: 180.0

# Dates that count as weekend.
# holidays: []

# The date when the models were frozen.
# frozen_on: null
