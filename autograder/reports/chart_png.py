"""A chart as a PNG, for a page that takes no SVG. Matplotlib only turns the chart's strokes and labels into pixels."""

import io

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from autograder.reports.chart import Chart, Stroke

# At 72 to the inch, one of Matplotlib's points is one of the chart's pixels.
_POINTS_PER_INCH = 72
_ENLARGEMENT = 1.5


def chart_png(chart: Chart) -> bytes:
    """With the title and the legend, which a page would set as text."""
    canvas = Figure(figsize=(chart.width / _POINTS_PER_INCH, chart.height / _POINTS_PER_INCH))
    area = canvas.add_axes((0, 0, 1, 1), xlim=(0, chart.width), ylim=(chart.height, 0))
    area.set_axis_off()
    for stroke in chart.strokes():
        area.add_line(_line(stroke))
    for label in chart.labels():
        area.text(
            label.x,
            label.y,
            label.text,
            color=chart.text_colour,
            fontsize=chart.font_size,
            horizontalalignment="right" if label.anchor == "end" else "center",
            verticalalignment="center",
            rotation=90 if label.reads_upwards else 0,
        )
    area.set_title(chart.figure.title, fontsize=chart.font_size)
    samples, labels = [_line(sample) for _, sample in chart.legend()], [label for label, _ in chart.legend()]
    area.legend(samples, labels, loc="upper center", bbox_to_anchor=(0.5, 0), frameon=False, fontsize=chart.font_size)
    png = io.BytesIO()
    canvas.savefig(png, format="png", dpi=_POINTS_PER_INCH * _ENLARGEMENT, bbox_inches="tight")
    return png.getvalue()


def _line(stroke: Stroke) -> Line2D:
    pen = stroke.pen
    line = Line2D(stroke.x, stroke.y, color=pen.colour, linewidth=pen.width)
    if pen.draws_dots:
        line.set(linestyle="none", marker="o", markersize=pen.width, markeredgewidth=0)
    elif pen.dashes:
        # Matplotlib measures dashes in widths of the line.
        line.set_dashes([length / pen.width for length in pen.dashes])
    return line
