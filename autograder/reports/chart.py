"""A Figure laid out as strokes and labels, and in words. A plotting library would cost more than grading does.

The pages write the strokes and labels out as SVG, and `chart_png.py` as pixels.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from autograder.i18n import _
from autograder.result import Figure, Series

_DIGIT_WIDTH, _SIGN_WIDTH, _LETTER_WIDTH = 8.5, 5, 7
# Few fonts have letters that are wider than this on average.
_WIDE_LETTER_WIDTH = 10


@dataclass(frozen=True)
class Pen:
    colour: str
    width: float
    # The lengths of a dash and of a gap.
    dashes: tuple[float, ...] = ()
    draws_dots: bool = False


_GRID_PEN = Pen("#e6e9ef", 1)
_POINTS_PEN = Pen("#7d8696", 4, draws_dots=True)
# The last is for all further lines.
_LINE_PENS = [Pen("#0060a0", 3.5), Pen("#e08000", 2, (6, 4)), Pen("#009e73", 2, (2, 3))]


@dataclass(frozen=True)
class Stroke:
    x: list[float]
    y: list[float]
    pen: Pen

    @property
    def svg_path(self) -> str:
        places = [f"{x:.1f},{y:.1f}" for x, y in zip(self.x, self.y, strict=True)]
        # A dot is a line of no length with round ends.
        return f"M{'h0M'.join(places)}h0" if self.pen.draws_dots else "M" + " ".join(places)


@dataclass(frozen=True)
class Label:
    """Centred on `y` whatever its font's height, and fitted to `length`, if given, whatever its font's width."""

    text: str
    x: float
    y: float
    length: float | None
    anchor: Literal["middle", "end"] = "middle"
    reads_upwards: bool = False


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
        self.label_width = max(map(_number_length, self.ticks.values()))

    def places(self, values: Iterable[float], start: float, end: float) -> list[float]:
        low, scale = self.low, (end - start) / (self.high - self.low)
        return [start + (value - low) * scale for value in values]


class Chart:
    """Places are in pixels, from the top left of a drawing about as wide as a phone."""

    width, height, font_size, text_colour = 380, 250, 14, "#394253"

    def __init__(self, figure: Figure) -> None:
        self.figure, self.series = figure, [series for series in figure.series if series.x]
        self.lines = [series for series in self.series if series.style == "line"]
        self._x = Axis([x for series in self.series for x in series.x])
        self._y = Axis([y for series in self.series for y in series.y])
        # The plotting area leaves room for the labels.
        self.left, self.right = 30 + self._y.label_width, self.width - max(16, self._x.label_width / 2 + 2)
        self.top, self.bottom = 12, 208
        crowded = self._x.label_width * len(self._x.ticks) > 0.8 * (self.right - self.left)
        self.x_ticks = list(zip(self.x(self._x.ticks), self._x.ticks.values(), strict=True))[:: 2 if crowded else 1]
        self.y_ticks = list(zip(self.y(self._y.ticks), self._y.ticks.values(), strict=True))

    def x(self, values: Iterable[float]) -> list[float]:
        return self._x.places(values, self.left, self.right)

    def y(self, values: Iterable[float]) -> list[float]:
        return self._y.places(values, self.bottom, self.top)

    def strokes(self) -> list[Stroke]:
        """The grid, and then the series over it."""
        return [
            *(Stroke([x, x], [self.top, self.bottom], _GRID_PEN) for x, _text in self.x_ticks),
            *(Stroke([self.left, self.right], [y, y], _GRID_PEN) for y, _text in self.y_ticks),
            *(Stroke(self.x(series.x), self.y(series.y), self._pen(series)) for series in self.series),
        ]

    def labels(self) -> list[Label]:
        x_title, y_title, middle = self.figure.x_label, self.figure.y_label, (self.left + self.right) / 2
        return [
            *(Label(text, x, self.bottom + 12, _number_length(text)) for x, text in self.x_ticks),
            *(Label(text, self.left - 5, y, _number_length(text), anchor="end") for y, text in self.y_ticks),
            Label(x_title, middle, self.bottom + 29, _title_length(x_title, self.right - self.left)),
            Label(y_title, 13, self.height / 2, _title_length(y_title, self.height - 4), reads_upwards=True),
        ]

    def legend(self) -> list[tuple[str, Stroke]]:
        """Each series' label, with a sample of its pen in a box of 26 by 10."""
        pens = [(series.label, self._pen(series)) for series in self.figure.series]
        return [
            (text, Stroke([13], [5], pen) if pen.draws_dots else Stroke([0, 26], [5, 5], pen)) for text, pen in pens
        ]

    def _pen(self, series: Series) -> Pen:
        """A line keeps its look when an earlier one is empty."""
        if series.style == "points":
            return _POINTS_PEN
        number = [each.label for each in self.figure.series if each.style == "line"].index(series.label)
        pen = _LINE_PENS[min(number, len(_LINE_PENS) - 1)]
        return replace(pen, width=8, dashes=(), draws_dots=True) if len(series.x) == 1 else pen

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


def _number_length(text: str) -> float:
    return sum(_SIGN_WIDTH if character in ".-" else _DIGIT_WIDTH for character in text)


def _title_length(text: str, room: float) -> float | None:
    """None for a title that fits as its font draws it."""
    return min(len(text) * _LETTER_WIDTH, room) if len(text) * _WIDE_LETTER_WIDTH > room else None
