"""How often the guarantee fails, over seeded simulated studies.

It fails when fewer than three in four new accounts keep their FAR within the cap at its threshold.
Studies go through the build's own scoring kernel and guarantee SQL, many at a time.
29 accounts is a hard case: the binomial bound there is 4.6%, close to the 5% allowed.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy import stats

import cutline
from benchmarks.harness import Result
from benchmarks.macro_sql import render
from cutline.kernels.parallel import thread_map
from cutline.kernels.verification.study import Fit, Study

CAP, SHARE, CONFIDENCE = 0.05, 0.75, 0.95
CLIP_COUNTS = [20, 30, 60]
LEVEL_SPREAD = 0.4
WORDS, SEEDS, FOLDS, SET_SIZE, COHORT_SIZE = 2, 2, 5, 6, 500
NEW_AT_A_TIME, MOST_NEW = 100, 3000


def run(scale: float) -> Iterator[Result]:
    for accounts in (11, 29, 43):
        yield _result("trials", accounts, _shares_for_trials(accounts, round(4000 * scale)))
    for accounts in (29, 43):
        yield _result("tnorm", accounts, _shares_for_tnorm(accounts, round(400 * scale)))


def _result(source: str, accounts: int, shares: np.ndarray) -> Result:
    test = stats.binomtest(int((shares < SHARE).sum()), len(shares))
    low, high = test.proportion_ci()
    return Result(
        f"Guarantee, {source}, {accounts} accounts",
        note=f"fails in {test.statistic:.1%} of {len(shares):,} simulated studies "
        f"(95% interval {low:.1%} to {high:.1%})",
    )


def _guarantees(study: np.ndarray, account: np.ndarray, score: np.ndarray) -> np.ndarray:
    macro = f"guaranteed_thresholds('negatives', 'study', '{CAP}e0', '{SHARE}e0', '{CONFIDENCE}e0')"
    columns = {"study": study, "account_id": account, "score": score}
    with cutline.connect() as connection:
        connection.register("negatives", pa.table(columns | {"n_trials": np.ones_like(study)}))
        sql = render("select threshold from ({{ cutline." + macro + " }}) order by study")
        return np.array(connection.execute(sql).fetchall())[:, 0]


def _shares_for_trials(accounts: int, studies: int) -> np.ndarray:
    """Scores are normal round an account's level, so the share within the cap is an integral."""
    random = np.random.default_rng(accounts)
    account = np.repeat(
        np.arange(studies * accounts), random.choice(CLIP_COUNTS, studies * accounts)
    )
    scores = random.normal(random.normal(0, LEVEL_SPREAD, studies * accounts)[account])
    thresholds = _guarantees(account // accounts, account, scores)
    levels, weights = np.polynomial.hermite_e.hermegauss(60)
    far = stats.norm.sf(thresholds[:, None] - LEVEL_SPREAD * levels)
    within = np.mean([stats.binom.cdf(int(CAP * n + 1e-9), n, far) for n in CLIP_COUNTS], axis=0)
    return within @ weights / weights.sum()


@dataclass
class _Accounts:
    """Each clip and reference has a voice, and similar voices score higher."""

    n: int
    clip_account: np.ndarray
    clip_level: np.ndarray
    clip_voice: np.ndarray
    owner: np.ndarray
    word: np.ndarray
    reference_voice: np.ndarray

    @classmethod
    def drawn(cls, random: np.random.Generator, n: int) -> "_Accounts":
        account = np.repeat(np.arange(n), random.choice(CLIP_COUNTS, n))
        owner, word = np.nonzero(random.random((n, WORDS)) < 0.4)
        voice = random.normal(0, 0.3, (n, 6))
        return cls(
            n,
            account,
            random.normal(random.normal(0, LEVEL_SPREAD, n)[account]),
            random.normal(voice[account]),
            owner,
            word,
            random.normal(voice[owner], 0.4),
        )

    def followed_by(self, other: "_Accounts") -> "_Accounts":
        theirs = vars(other) | {
            "clip_account": other.clip_account + self.n,
            "owner": other.owner + self.n,
        }
        joined = {k: np.concatenate([v, theirs[k]]) for k, v in vars(self).items() if k != "n"}
        return _Accounts(self.n + other.n, **joined)

    def study(self, random: np.random.Generator, cohort_order: np.ndarray) -> Study:
        pairs = self.clip_level[:, None] + self.clip_voice @ self.reference_voice.T
        n_clips, references = len(pairs), np.arange(len(self.owner))
        clips = {
            "kind": np.full(n_clips, "non_speech"),
            "account_index": self.clip_account,
            "group_index": self.clip_account,
            "word_index": np.full(n_clips, -1),
            "cohort_order": np.append(cohort_order, np.full(n_clips - len(cohort_order), -1)),
            "scores": pairs,
        }
        orders = []
        for word in range(WORDS):
            own = references[self.word == word]
            draws = random.random((self.n, SEEDS, len(own)))
            draws -= (self.owner[own] == np.arange(self.n)[:, None])[:, None]
            account, seed, place = np.indices(draws.shape).reshape(3, -1)
            chosen = own[draws.argsort()].ravel()
            orders.append([np.full_like(seed, word), account, seed + 1, place + 1, chosen])
        names = ["word_index", "account_index", "set_seed", "place", "reference_index"]
        return Study(
            clips,
            {
                "reference_index": references,
                "reference_id": references,
                "account_index": self.owner,
            },
            dict(zip(names, np.concatenate(orders, axis=1), strict=True)),
            SET_SIZE,
            COHORT_SIZE,
        )


def _trials(study: Study, is_calibration: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The account and score of each trial of the accounts outside the calibration."""
    columns = np.flatnonzero(~is_calibration[study.account])
    fit = Fit(is_calibration, ~is_calibration, ["tnorm"], range(1, SEEDS + 1))
    by_word = [study.score(fit, word, columns) for word in range(WORDS)]
    account = np.concatenate([study.account[t.column].repeat(t.copies) for t in by_word])
    scores = np.concatenate([t.scores["tnorm"].repeat(t.copies) for t in by_word])
    return account[~np.isnan(scores)], scores[~np.isnan(scores)]


def _shares_for_tnorm(accounts: int, studies: int) -> np.ndarray:
    """Thresholds come from held-out folds; new accounts use the pool and cohort of all of dev."""
    randoms = np.random.default_rng(accounts).spawn(studies)
    devs = [_Accounts.drawn(random, accounts) for random in randoms]
    orders = [r.permutation(len(dev.clip_account)) for r, dev in zip(randoms, devs, strict=True)]
    held_out = []
    for number in range(studies):
        study = devs[number].study(randoms[number], orders[number])
        for fold in range(FOLDS):
            account, score = _trials(study, np.arange(accounts) % FOLDS != fold)
            held_out.append((np.full_like(account, number), account, score))
    thresholds = _guarantees(*map(np.concatenate, zip(*held_out, strict=True)))

    def share_within_cap(number: int) -> float:
        random, within = randoms[number], np.empty(0)
        # New accounts are drawn until the share is three standard errors from the limit.
        while len(within) < MOST_NEW and (
            not len(within) or (within.mean() - SHARE) ** 2 < 9 * SHARE * (1 - SHARE) / len(within)
        ):
            everyone = devs[number].followed_by(_Accounts.drawn(random, NEW_AT_A_TIME))
            study = everyone.study(random, orders[number])
            account, score = _trials(study, np.arange(everyone.n) < accounts)
            accepted = np.bincount(account, score >= thresholds[number])[accounts:]
            within = np.append(within, accepted <= CAP * np.bincount(account)[accounts:] + 1e-9)
        return float(within.mean())

    return np.array(thread_map(share_within_cap, range(studies)))
