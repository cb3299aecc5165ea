"""A chart's geometry, in thousandths of its plot, so that the browser can give it any width."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from cutline.report.parts import Axis, Chart, Series
from cutline.report.wording import told_apart

_MOST_TIPS = 30
# About as many characters as fit under a plot on a laptop, and on a phone.
_WIDE, _NARROW = 70, 38


class Scale:
    def __init__(self, axis: Axis, drawn: Iterable[float | None]) -> None:
        self.axis = axis
        seen = [value for value in (*drawn, axis.reaches) if value is not None and self.has(value)]
        finite = [self._warped(value) for value in seen if math.isfinite(value)]
        self.low = min(finite, default=0) if axis.low is None else axis.low
        self.high = max(finite, default=1) if axis.high is None else axis.high
        if math.isclose(self.low, self.high, rel_tol=1e-12, abs_tol=1e-300):
            self.high += max(1, abs(self.high))
        if not axis.names:
            margin = 0.03 * (self.high - self.low)
            self.low, self.high = self.low - margin, self.high + margin

    def has(self, value: float | None) -> bool:
        return value is not None and (value > 0 or math.isinf(value) or not self.axis.is_log)

    def _warped(self, value: float) -> float:
        # The span between the largest doubles would overflow.
        return (
            math.log10(value) if self.axis.is_log and value > 0 else min(1e300, max(-1e300, value))
        )

    def at(self, value: float) -> float:
        share = (self._warped(value) - self.low) / (self.high - self.low)
        share = value if math.isinf(value) else share
        return round(1000 * min(2, max(-1, share)), 1)

    def ticks(self, most_names: int) -> list[tuple[float, str]]:
        if names := told_apart(self.axis.names, 30):
            step = math.ceil(len(names) / most_names)
            return [(self.at(place), names[place]) for place in range(0, len(names), step)]
        if self.axis.is_log:
            powers = range(math.floor(self.low), math.ceil(self.high) + 1)
            factors = (1, 2, 5) if self.high - self.low < 2.2 else (1,)
            ticks = [factor * 10.0**power for power in powers for factor in factors]
        else:
            rough = (self.high - self.low) / 6
            unit = 10.0 ** math.floor(math.log10(rough))
            gap = next(factor * unit for factor in (1, 2, 5, 10) if factor * unit >= rough)
            ticks = [gap * n for n in range(math.ceil(self.low / gap), int(self.high // gap) + 1)]
        return [(self.at(t), self.axis.tick(t)) for t in ticks if 0 <= self.at(t) <= 1000]


class Drawing:
    """What the template needs. The y of the page runs downwards."""

    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.x = Scale(chart.x, [x for series in chart.series for x in series.x])
        self.y = Scale(chart.y, [y for series in chart.series for y in series.y])
        self.legend: dict[str, Series] = {}
        for series in chart.series:
            if series.name:
                self.legend.setdefault(series.name, series)
        self.y_ticks = [(_flipped(at), text) for at, text in self.y.ticks(chart.height // 22)]
        self.x_ticks = self.x.ticks(_WIDE // (2 + max(map(len, chart.x.names), default=0)))
        self.is_crowded = sum(len(text) + 2 for _, text in self.x_ticks) > _NARROW

    def _points(self, series: Series) -> Iterator[tuple[int, float, float]]:
        for index, (x, y) in enumerate(zip(series.x, series.y, strict=True)):
            if self.x.has(x) and self.y.has(y):
                yield index, self.x.at(x), _flipped(self.y.at(y))

    def path(self, series: Series) -> str:
        if series.style == "bars":
            bases = [_flipped(self.y.at(base)) for base in series.bases or [0] * len(series.x)]
            return "".join(f"M{x:g} {bases[i]:g}V{y:g}" for i, x, y in self._points(series))
        move = {"": "L{x:g} {y:g}", "hv": "H{x:g}V{y:g}", "vh": "V{y:g}H{x:g}"}[series.steps]
        moves, last = [], -2
        for index, x, y in self._points(series):
            moves.append((move if index == last + 1 else "M{x:g} {y:g}").format(x=x, y=y))
            last = index
        return "".join(moves)

    def bar_width(self, series: Series) -> float:
        return round(1000 * series.width / (self.x.high - self.x.low), 2)

    def dots(self, series: Series) -> list[tuple[float, float, float]]:
        radii = series.radii
        points = self._points(series) if radii else ()
        return [(round(x / 10, 2), round(y / 10, 2), radii[i % len(radii)]) for i, x, y in points]

    def tips(self) -> list[Any]:
        """Where the pointer finds figures: at every point with a tip, else at a sample of them."""
        found = []
        for series in self.chart.series:
            points = [] if series.tips == [] else list(self._points(series))
            step = 1 if series.tips else math.ceil(len(points) / _MOST_TIPS) or 1
            found += [[round(x), round(y), self._tip(series, i)] for i, x, y in points[::step]]
        return found

    def _tip(self, series: Series, index: int) -> str:
        if series.tips:
            return ": ".join(filter(None, [series.name, series.tips[index]]))
        x, y = self.chart.x.show(series.x[index]), self.chart.y.show(series.y[index])
        return f"{series.name}: {y} at {x}"


def _flipped(at: float) -> float:
    return round(1000 - at, 1)
