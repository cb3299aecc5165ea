"""The verification method, one trial at a time. It shares no code with the product."""

import hashlib
import math
import statistics
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

import numpy as np
from scipy import stats

IN_SERVICE = 0


def draw(*parts, seed=0):
    return hashlib.md5("|".join(map(str, (seed, *parts))).encode()).hexdigest()


def lowest_threshold(scores_by_account, target):
    accounts = [np.array(scores) for scores in scores_by_account.values()]
    if not accounts:
        return None
    candidates = np.unique(np.concatenate(accounts))
    fars = np.mean([(scores >= candidates[:, None]).mean(axis=1) for scores in accounts], axis=0)
    met = candidates[fars <= target + 1e-9]
    return met[0] if len(met) else math.nextafter(candidates[-1], math.inf)


def guaranteed_threshold(scores_by_account, cap, percentile=0.75, confidence=0.95):
    taus = [
        sorted(scores, reverse=True)[int(Fraction(str(cap)) * len(scores))]
        for scores in scores_by_account.values()
    ]
    n = len(taus)
    safe = [k for k in range(n) if stats.binom.cdf(k, n, 1 - percentile) <= 1 - confidence]
    return math.nextafter(sorted(taus, reverse=True)[safe[-1]], math.inf) if safe else None


def kind_of(clip, word):
    if clip["kind"] == "non_speech":
        return "non_speech"
    if clip["word"] == word:
        return {"mimic": "positive", "inaccurate_mimic": "inaccurate", "new": "new"}[clip["kind"]]
    is_longer = clip["kind"] == "mimic" and clip["word"].startswith(word + " ")
    return "extension" if is_longer else "other_word"


class Twin:
    """`trials[repeat, fold]` lists (scale, clip, word, kind, score) for every account."""

    def __init__(self, clips, pair_scores, folds, settings):
        self.clips, self.settings = clips, settings
        self.pair = {(row["clip_id"], row["reference_id"]): row["score"] for row in pair_scores}
        self.references = [clip for clip in clips if clip["kind"] == "reference"]
        self.words = sorted({r["word"] for r in self.references if r["split"] == "dev"})
        self.noise = [clip for clip in clips if clip["kind"] == "non_speech"]
        self.noise.sort(key=lambda clip: draw("cohort", clip["clip_id"]))
        self.mimics = [clip for clip in clips if clip["kind"] == "mimic"]
        self.mimics.sort(key=lambda clip: draw("cohort", clip["clip_id"]))
        self.limits_met = set()
        self._place_accounts(folds)
        self.trials = {fit: list(self._trials(fit)) for fit in self.held_out}

    def _place_accounts(self, folds):
        known = [clip for clip in self.clips if clip["kind"] != "new"]
        self.dev = {clip["account_id"] for clip in known if clip["split"] == "dev"}
        owners = [clip["account_id"] for clip in self.noise]
        least = self.settings["min_non_speech_clips"]
        self.counted = {account for account in self.dev if owners.count(account) >= least}
        self.held_out = defaultdict(set)
        self.held_out[0, 0] = {clip["account_id"] for clip in known} - self.dev
        for row in folds:
            self.held_out[row["repeat"], row["fold"]].add(row["account_id"])

    def set_of(self, account, word, seed, calibration):
        of_word = [r for r in self.references if r["word"] == word]
        chosen = [r for r in of_word if r["account_id"] == account]

        def order(r):
            if seed == IN_SERVICE:
                return draw("service", account, int(draw("reference", r["clip_id"])[:15], 16))
            return draw("set", seed, account, r["clip_id"])

        for r in sorted(of_word, key=order):
            if r["account_id"] == account or r["account_id"] not in calibration:
                continue
            lent = sum(other["account_id"] == r["account_id"] for other in chosen)
            if len(chosen) >= self.settings["set_size"]:
                self.limits_met.add("set_size")
            elif lent >= self.settings["max_pooled_per_account"]:
                self.limits_met.add("max_pooled_per_account")
            else:
                chosen.append(r)
        return chosen

    def scores(self, queries, word, seed, calibration, untaught=None):
        """(scale, clip, score) for clips of one account."""
        account = queries[0]["account_id"]
        members = self.set_of(account, word, seed, calibration)
        if not members:
            self.limits_met.add("empty_set")
            return
        allowed = calibration - {account} - {r["account_id"] for r in members}
        cohort = [clip for clip in self.noise if clip["account_id"] in allowed]
        is_long = len(cohort) > self.settings["cohort_size"]
        self.limits_met.add("cohort_size" if is_long else "short_cohort" if cohort else "no_cohort")
        cohort = cohort[: self.settings["cohort_size"]]

        def against(clip):
            return [self.pair[clip["clip_id"], r["clip_id"]] for r in members]

        def moments(clips, r):
            clips = [c for c in clips if c["account_id"] in calibration]
            values = [
                self.pair[c["clip_id"], r["clip_id"]]
                for c in clips[: self.settings["cohort_size"]]
                if c["account_id"] not in (account, r["account_id"])
            ]
            return (np.mean(values), np.std(values)) if len(set(values)) > 1 else (0, 0)

        others = [clip for clip in self.mimics if clip["word"] not in (word, untaught)]
        spreads = {
            scale: [moments(clips, r) for r in members]
            for scale, clips in (("top3_znorm", self.noise), ("top3_contrast", others))
        }
        cohort_raws = [statistics.fmean(against(clip)) for clip in cohort]
        for clip in queries:
            raw = statistics.fmean(against(clip))
            yield "raw", clip, raw
            if cohort:
                yield "tnorm", clip, sum(other < raw for other in cohort_raws) / len(cohort)
            for scale, spread in spreads.items():
                zs = [(s - m) / sd for s, (m, sd) in zip(against(clip), spread, strict=True) if sd]
                if zs:
                    yield scale, clip, statistics.fmean(sorted(zs)[-3:])

    def leave_untaught(self, fit, word):
        """The key of the fit that is made again without a word."""
        key = (-1, word, fit)
        if key not in self.trials:
            self.held_out[key], self.trials[key] = self.held_out[fit], list(self._trials(fit, word))
        return key

    def _trials(self, fit, untaught=None):
        calibration = self.dev - self.held_out[fit]
        queries = defaultdict(list)
        for clip in self.clips:
            is_unheard = untaught and clip["word"] == untaught and clip["account_id"] in calibration
            if clip["kind"] not in ("reference", "new") and not is_unheard:
                queries[clip["account_id"]].append(clip)
        words = [word for word in self.words if word != untaught]
        seeds = [1] if untaught else range(1, self.settings["set_seeds"] + 1)
        for own, word, seed in product(queries.values(), words, seeds):
            if own[0]["account_id"] in calibration | self.held_out[fit]:
                for scale, clip, score in self.scores(own, word, seed, calibration, untaught):
                    yield scale, clip, word, kind_of(clip, word), score

    def negatives(self, fit, scale, accounts, word=None):
        scores = defaultdict(list)
        for trial_scale, clip, trial_word, kind, score in self.trials[fit]:
            is_wanted = clip["account_id"] in accounts and word in (None, trial_word)
            if is_wanted and trial_scale == scale and kind == "non_speech":
                scores[clip["account_id"]].append(score)
        return scores

    def other_words(self, fit, scale, word=None):
        """As the scores of a single account, since this rate is pooled."""
        scores = [
            score
            for trial_scale, clip, trial_word, kind, score in self.trials[fit]
            if (trial_scale, kind, clip["kind"]) == (scale, "other_word", "mimic")
            and word in (None, trial_word)
            and clip["account_id"] not in self.held_out[fit]
        ]
        return {"all": scores} if scores and scale == "top3_contrast" else {}

    def untaught(self, scale):
        """(fit, clip, word, score) for held-out mimics of a word that the fit was not taught."""
        fits = [fit for fit in self.held_out if fit[0] == 1]
        for fold, said in product(fits, {clip["word"] for clip in self.mimics}):
            fit = self.leave_untaught(fold, said) if scale == "top3_contrast" else fold
            for trial_scale, clip, word, kind, score in self.trials[fit]:
                is_wanted = (trial_scale, kind, clip["kind"]) == (scale, "other_word", "mimic")
                if is_wanted and clip["word"] == said and clip["account_id"] in self.held_out[fit]:
                    yield fit, clip, word, score

    def floor(self, fit, scope, word, percent):
        """The highest threshold that accepts that much of the calibration positives."""
        scores = self._positives(fit)
        is_own = scope == "per_word" and word in self.settings["main_words"] and word in scores
        ranked = scores[word if is_own else "(all)"]
        return ranked[math.ceil(Fraction(percent, 100) * len(ranked)) - 1]

    @cache  # noqa: B019
    def _positives(self, fit):
        scores = defaultdict(list)
        for scale, clip, word, kind, score in sorted(self.trials[fit], key=lambda t: -t[-1]):
            is_calibration = clip["account_id"] not in self.held_out[fit]
            if is_calibration and (scale, kind) == ("top3_contrast", "positive"):
                scores[word].append(score)
                scores["(all)"].append(score)
        return dict(scores)

    @cache  # noqa: B019
    def ceiling(self, scale, scope, target):
        """The most percent of positives that keeps untaught words out, if they need keeping out."""
        if scale != "top3_contrast":
            return None
        trials, cap = list(self.untaught(scale)), self.settings["other_word_cap"]
        n_clips = len({clip["clip_id"] for _, clip, _, _ in trials})
        allowed = len(trials) * (cap - min(math.sqrt(cap * (1 - cap) / n_clips), cap / 4)) + 1e-6
        passed = [t for t in trials if t[3] >= self._at_target(t[0], scale, scope, target)[t[2]]]
        for percent in range(100, 0, -1) if len(passed) > allowed else ():
            if sum(s >= self.floor(fit, scope, w, percent) for fit, _, w, s in passed) <= allowed:
                return percent
        return None

    def thresholds(self, fit, scale, scope, target):
        by_word, percent = (
            self._at_target(fit, scale, scope, target),
            self.ceiling(scale, scope, target),
        )
        if percent is None:
            return by_word
        return {w: max(value, self.floor(fit, scope, w, percent)) for w, value in by_word.items()}

    @cache  # noqa: B019
    def _at_target(self, fit, scale, scope, target):
        accounts = self.counted - self.held_out[fit]

        def both(word=None):
            samples = self.negatives(fit, scale, accounts, word), self.other_words(fit, scale, word)
            return [lowest_threshold(sample, target) for sample in samples]

        def higher(own):
            found = [c if o is None else o for o, c in zip(own, common, strict=True)]
            return max(value for value in found if value is not None)

        common = both()
        by_word = dict.fromkeys(["(all)", *self.words], higher(common))
        for word in self.settings["main_words"] if scope == "per_word" else []:
            by_word[word] = higher(both(word))
        return by_word

    def judged(self, repeat, scale, scope, target):
        """(clip, word, kind, is accepted) for the trials that one repeat holds out."""
        for fit in [fit for fit in self.held_out if fit[0] == repeat]:
            thresholds = self.thresholds(fit, scale, scope, target)
            for trial_scale, clip, word, kind, score in self.trials[fit]:
                if trial_scale == scale and clip["account_id"] in self.held_out[fit]:
                    yield clip, word, kind, score >= thresholds[word]
