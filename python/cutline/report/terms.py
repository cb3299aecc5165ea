"""A line for each term of art, to stand wherever the term does."""

import re

_EVERYDAY = {
    "Recall": "the share of positives that are caught or accepted.",
    "Precision": "the share of what is flagged, or blocked, that is really positive.",
    "Validation": "the rows on which the policy is chosen. Test rows only check it.",
    "Backtest": "each part of the rows is judged under a policy that was chosen without it.",
    "Expected loss": "an event's probability of being positive, times the cost of missing it.",
    "Dev": "the accounts on which the policy is chosen, part of them held out of each fit.",
    "Reading": "a poll of a bus that has moved, which tells whether it left a stop full.",
}
_TERMS = {
    "Average precision": "precision, averaged over every level of recall. 1 is perfect.",
    "ROC AUC": "the chance that a positive outscores a negative. 0.5 is a coin, 1 is perfect.",
    "EER": "equal error rate, where the miss rate equals the false positive rate. 0 is perfect.",
    "Min DCF": "the least cost of errors at any threshold, where 1 is no better than no score.",
    "Brier": "the mean squared error of a probability. 0 is perfect.",
    "Log loss": "like Brier, but far harsher on confident mistakes. 0 is perfect.",
    "ECE": "expected calibration error, the mean gap between predicted and observed rates.",
    "FAR": "false accept rate, the share of negative trials that are accepted.",
    "FPR": "false positive rate, the share of negatives that are flagged.",
    "TP": "positives flagged. FP: negatives flagged. FN: positives missed. TN: negatives passed.",
    "Prevalence": "the share of events that are positive.",
    "Isotonic": "turns scores into probabilities by rising steps. Platt does so by a smooth curve.",
    "Gate": "how much data there is: provisional, descriptive, comparable or final. Only the last "
    "two are enough to name a winner.",
    "p75": "three in four are at or under it.",
    "p90": "nine in ten are at or under it.",
    "tnorm": "a score as its rank among non-speech clips scored against the same references.",
    "top3_znorm": "the best three references' scores, each measured against non-speech clips.",
    "top3_contrast": "the best three references' scores, each measured against other words. Its "
    "target holds for other words too.",
    "Extension": "a mimic of a phrase that starts with the right word.",
    "Inaccurate": "a mimic of the right word that is marked as a poor one.",
    "Run of late days": "days in a row with a wait over the limit. One alone raises no alarm.",
    "High score share": "events above the score that a tenth of the study's exceeded.",
    "Calibration ratio": "the positives seen, over those that the probabilities promised.",
    "Point label": "whether one bus left one known stop full. A cell is a stop at a time of day.",
}
_MEANINGS = _TERMS | _EVERYDAY
_SPELLINGS = {
    spelling: term for term in _MEANINGS for spelling in (term, term[0].lower() + term[1:])
}
_PATTERN = re.compile(rf"\b({'|'.join(_SPELLINGS)})s?\b")


def terms_in(markup: str, *, everyday: bool = False) -> dict[str, str]:
    """The everyday terms are on most panels, so only an area's decision explains them."""
    found = map(_SPELLINGS.__getitem__, _PATTERN.findall(re.sub("<[^>]*>", " ", markup)))
    return {term: _MEANINGS[term] for term in found if everyday or term in _TERMS}
