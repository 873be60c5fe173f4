"""A Figure laid out for the SVG template, and in words. Matplotlib would cost more than grading the submission."""

import math
from collections.abc import Iterable

from autograder.i18n import _
from autograder.result import Figure, Series

# The plotting area, in a drawing about as wide as a phone. Its left edge depends on the labels.
RIGHT, TOP, BOTTOM = 364, 10, 208
DIGIT_WIDTH = 8.5


class Axis:
    def __init__(self, values: list[float]) -> None:
        low, high = min(values, default=0), max(values, default=1)
        margin = max((high - low) * 0.04, abs(high) * 1e-3, 1e-9) if low or high else 1
        self.low, self.high = low - margin, high + margin
        # There is no round 1.5.
        rough = max((self.high - self.low) / 7, 1 if all(value % 1 == 0 for value in values) else 0)
        step = next(size for factor in (1, 2, 5, 10) if (size := factor * 10 ** math.floor(math.log10(rough))) >= rough)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        self.ticks = {count * step: f"{count * step:g}" for count in counts}
        self.label_width = DIGIT_WIDTH * max(map(len, self.ticks.values()))

    def places(self, values: Iterable[float], start: float, end: float) -> list[str]:
        low, scale = self.low, (end - start) / (self.high - self.low)
        return [f"{start + (value - low) * scale:.1f}" for value in values]


class Chart:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.series = figure, [series for series in figure.series if series.x]
        self.lines = [series for series in self.series if series.style == "line"]
        self._x = Axis([x for series in self.series for x in series.x])
        self._y = Axis([y for series in self.series for y in series.y])
        self.left, self.right, self.top, self.bottom = 28 + self._y.label_width, RIGHT, TOP, BOTTOM
        crowded = self._x.label_width * len(self._x.ticks) > 0.8 * (RIGHT - self.left)
        self.x_ticks = list(zip(self.x(self._x.ticks), self._x.ticks.values(), strict=True))[:: 2 if crowded else 1]
        self.y_ticks = list(zip(self.y(self._y.ticks), self._y.ticks.values(), strict=True))

    def x(self, values: Iterable[float]) -> list[str]:
        return self._x.places(values, self.left, RIGHT)

    def y(self, values: Iterable[float]) -> list[str]:
        return self._y.places(values, BOTTOM, TOP)

    def path(self, series: Series) -> str:
        places = map(",".join, zip(self.x(series.x), self.y(series.y), strict=True))
        # A dot is a line of no length with round ends.
        return f"M{'h0M'.join(places)}h0" if _dotted(series) else "M" + " ".join(places)

    def pen(self, series: Series) -> str:
        """Its CSS classes. A line keeps its look when an earlier one is empty."""
        labels = [each.label for each in self.figure.series if each.style == "line"]
        line = f"line line-{labels.index(series.label)}" if series.style == "line" else ""
        return f"{line} points".strip() if _dotted(series) else line

    def description(self) -> str:
        axes = _("{y} against {x}.").format(y=self.figure.y_label, x=self.figure.x_label)
        return " ".join([axes, *map(self._described, self.series)])

    def gap(self) -> str:
        """How far apart the first two lines are, which the eye cannot tell where one hides the other."""
        if len(self.lines) < 2:
            return ""
        one, other = (dict(zip(line.x, line.y, strict=True)) for line in self.lines[:2])
        if one == other:
            return _("The two lines coincide.") if len(self.lines) == 2 else ""
        gap, x = max(((abs(one[x] - other[x]), x) for x in one if x in other), default=(0, 0))
        message = _("“{one}” and “{other}” differ most at {axis} = {x:g}, by {gap:.3g}.")
        labels = {"one": self.lines[0].label, "other": self.lines[1].label, "axis": self.figure.x_label}
        return message.format(x=x, gap=gap, **labels) if gap else ""

    def _described(self, series: Series) -> str:
        x, y = series.x, series.y
        if series.style == "points":
            message = _("{label}: {count} points, with values from {low:.3g} to {high:.3g}.")
        else:
            message = _("{label}: from {y0:.3g} at {x0:g} to {y1:.3g} at {x1:g}; lowest {low:.3g}, highest {high:.3g}.")
        ends = {"x0": x[0], "y0": y[0], "x1": x[-1], "y1": y[-1]}
        return message.format(label=series.label, count=len(x), low=min(y), high=max(y), **ends)


def _dotted(series: Series) -> bool:
    return series.style == "points" or len(series.x) == 1
