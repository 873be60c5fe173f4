"""Laying out a Figure for the SVG template. Matplotlib would cost more than grading the submission."""

import math
from dataclasses import dataclass

from autograder.result import Figure, Series

LEFT, RIGHT, TOP, BOTTOM = 58, 468, 10, 250


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: int
    end: int

    @classmethod
    def around(cls, values: list[float], start: int, end: int) -> "Axis":
        low, high = min(values, default=0), max(values, default=1)
        margin = max((high - low) * 0.04, abs(high) * 1e-3, 1e-9)
        return cls(low - margin, high + margin, start, end)

    def place(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        rough = (self.high - self.low) / 7
        step = next(size for factor in (1, 2, 5, 10) if (size := factor * 10 ** math.floor(math.log10(rough))) >= rough)
        values = [count * step for count in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]
        return [(self.place(value), f"{value:.4g}") for value in values]


class Chart:
    def __init__(self, figure: Figure) -> None:
        self.x = Axis.around([x for series in figure.series for x in series.x], LEFT, RIGHT)
        self.y = Axis.around([y for series in figure.series for y in series.y], BOTTOM, TOP)

    def path(self, series: Series) -> str:
        places = [f"{self.x.place(x)},{self.y.place(y)}" for x, y in zip(series.x, series.y, strict=True)]
        # A dot is a line of no length with round ends.
        return "".join(f"M{place}h0" for place in places) if series.style == "points" else "M" + " ".join(places)
