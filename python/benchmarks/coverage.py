"""How often the 95% interval of a rate holds the true rate, in simulated sets of 40 accounts.

Correlation within an account has two readings, and both are run. Between errors it is far the
harsher at low rates: a few accounts then make nearly all errors, and a sample may miss them.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np
import pyarrow as pa
from scipy.special import ndtr, ndtri

import cutline
from benchmarks.harness import Result
from benchmarks.macro_sql import render

N_ACCOUNTS = 40
N_SIMULATIONS = 1000
TARGET = 0.9
RATES = [0.002, 0.01, 0.05, 0.3]
CORRELATIONS = [0, 0.05, 0.1, 0.2]
# The median number of events in an account, and the standard deviation of its logarithm.
SIZES = {"50 events each": (50, 0), "500 events each": (500, 0), "unequal sizes": (50, 1)}

COVERAGE = """
with intervals as ({{ cutline.rate_intervals('accounts', ['simulation']) }})
select
    avg(($rate between ci_lower and ci_upper)::int),
    avg(coalesce($rate between bootstrap_lower and bootstrap_upper, false)::int)
from intervals
"""

AccountRates = Callable[[np.random.Generator, float, float, int], np.ndarray]


def run(scale: float) -> Iterator[Result]:
    n_simulations = max(int(N_SIMULATIONS * scale), 20)
    readings = {"scores": _with_correlated_scores, "errors": _with_correlated_errors}
    generator, query = np.random.default_rng(0), render(COVERAGE)
    with cutline.connect() as connection:
        for (reading, draw), (shape, size) in product(readings.items(), SIZES.items()):
            found = {}
            for rate, correlation in product(RATES, CORRELATIONS):
                accounts = _accounts(generator, n_simulations, size, draw, rate, correlation)
                connection.register("accounts", accounts)
                [found[rate, correlation]] = connection.execute(query, {"rate": rate}).fetchall()
            yield Result(
                f"Coverage of 95% rate intervals, correlated {reading}, {shape}",
                note=_summary(found, n_simulations),
            )


def _with_correlated_scores(
    generator: np.random.Generator, rate: float, correlation: float, count: int
) -> np.ndarray:
    """Normal scores, of whose variance the account's level makes up `correlation`."""
    levels = generator.normal(0, np.sqrt(correlation), count)
    return np.asarray(ndtr((ndtri(rate) + levels) / np.sqrt(1 - correlation)))


def _with_correlated_errors(
    generator: np.random.Generator, rate: float, correlation: float, count: int
) -> np.ndarray:
    concentration = 1 / correlation - 1
    return generator.beta(rate * concentration, (1 - rate) * concentration, count)


def _accounts(
    generator: np.random.Generator,
    n_simulations: int,
    size: tuple[int, int],
    draw: AccountRates,
    rate: float,
    correlation: float,
) -> pa.Table:
    count, (median, spread) = n_simulations * N_ACCOUNTS, size
    totals = np.maximum(median * generator.lognormal(0, spread, count), 1).round().astype(int)
    rates = draw(generator, rate, correlation, count) if correlation else rate
    simulation, account = np.divmod(np.arange(count), N_ACCOUNTS)
    hits = generator.binomial(totals, rates)
    return pa.table(
        {"simulation": simulation, "cluster_id": account, "hits": hits, "total": totals}
    )


def _summary(found: dict[tuple[float, float], tuple[float, float]], n_simulations: int) -> str:
    margin = 2 * np.sqrt(TARGET * (1 - TARGET) / n_simulations)
    n_short = sum(coverage < TARGET - margin for coverage, _ in found.values())
    rate, correlation = min(found, key=found.__getitem__)
    return (
        f"{TARGET:.0%} {f'missed in {n_short}' if n_short else 'met in all'} of {len(found)} "
        f"settings ({n_simulations:,} simulations each, error {margin:.1%}). "
        f"Lowest: {found[rate, correlation][0]:.1%}, at rate {rate:.1%} and correlation "
        f"{correlation}. Bootstrap alone: {min(alone for _, alone in found.values()):.1%}"
    )
