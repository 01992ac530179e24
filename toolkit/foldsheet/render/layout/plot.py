"""A line plot. Lines are labelled where they end."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from foldsheet.render.fonts import shortened, text_width
from foldsheet.render.layout.blocks import Drawing
from foldsheet.render.layout.marks import Box, Circle, Label, Line, Mark, Point, Polygon, baseline
from foldsheet.render.theme import Theme
from foldsheet.study.colours import WHITE


@dataclass(frozen=True)
class Scale:
    """An axis of a plot. Ticks that would collide are left out when it is drawn."""

    low: float
    high: float
    ticks: Sequence[tuple[float, str]]
    title: str = ""

    def share(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5


def round_scale(
    low: float, high: float, label: Callable[[float], str], title: str = "", steps: int = 5
) -> Scale:
    """A scale that holds both values, and has about so many round steps."""
    span = high - low or abs(high) or 1
    power = 10 ** math.floor(math.log10(span / steps))
    step = next(power * each for each in (1, 2, 2.5, 5, 10) if power * each * steps >= span * 0.999)
    first = math.floor(low / step + 1e-9)
    last = max(first + 1, math.ceil(high / step - 1e-9))
    ticks = [(index * step, label(index * step)) for index in range(first, last + 1)]
    return Scale(first * step, last * step, ticks, title)


# Lines differ in their dashes as well as their tones, for a printer with one ink.
_TONES = ("lead", "opposite", "ink", "muted")
_DASHES = ("", "5 4", "0.4 3.4", "7 3.5 0.4 3.5", "2 4")
_LINE_HEIGHT = 1.2  # ems


class Series(NamedTuple):
    label: str
    xs: Sequence[float]
    ys: Sequence[float]  # NaN leaves a point out
    shaded: bool = False  # to zero, and below zero as a loss


class Ring(NamedTuple):
    """A ringed point. Its label goes where it hits nothing, or is left out."""

    x: float
    y: float
    label: str = ""


class PlotLabel(NamedTuple):
    text: str
    x: float
    y: float  # of its baseline
    tone: str = "muted"
    strong: bool = False


class Stroke(NamedTuple):
    points: list[Point]
    tone: str
    dashes: str
    line: Series


@dataclass(frozen=True)
class Plot(Drawing):
    template = "pages/plot.svg"
    phone_height = 200
    x: Scale
    y: Scale
    lines: Sequence[Series]
    description: str  # for those who cannot see it
    marks: Sequence[Ring] = ()
    heights: tuple[float, float] = (120, 300)  # the least and the greatest
    size: float = 8.5

    def height(self, width: float) -> float:
        return max(self.heights[0], (len(self.lines) + 3) * self.size * _LINE_HEIGHT)

    def stretch(self, width: float) -> float:
        return max(0, self.heights[1] - self.height(width))

    def drawn(self, box: Box) -> "PlotLayout":
        return PlotLayout(self, box.width, box.height)

    def draw(self, width: float, height: float, theme: Theme) -> Iterator[Mark]:
        layout = self.drawn(Box(0, 0, width, height))
        left, right, zero = layout.left, layout.right, layout.zero
        strokes = [stroke for stroke in layout.strokes if stroke.points]
        for points, tone, _, series in strokes:
            if series.shaded:
                outline = [(points[0][0], zero), *_cut_at(zero, points), (points[-1][0], zero)]
                for side, shade in ((min, tone), (max, "second")):
                    part = [(x, side(y, zero)) for x, y in outline]
                    yield Polygon(part, theme.tint(theme.colour(shade), 0.1))
        for y in (layout.down(value) for value, _ in self.y.ticks):
            yield Line([(left, y), (right, y)], theme.rule, 0.5)
        yield Line([(left, zero), (right, zero)], theme.muted, 0.7)
        for x in (layout.across(value) for value, _ in self.x.ticks):
            yield Line([(x, layout.bottom), (x, layout.bottom + 3)], theme.muted, 0.7)
        for points, tone, dashes, _ in reversed(strokes):
            if len(points) == 1:
                yield Circle(*points[0], 2, theme.colour(tone))
            else:
                lengths = [float(length) for length in dashes.split()]
                yield Line(points, theme.colour(tone), 1.8, lengths, rounded=True)
        for ring in self.marks:
            yield Circle(layout.across(ring.x), layout.down(ring.y), 3, WHITE, theme.ink, 1.3)
        for text, x, y, tone, strong in layout.labels():
            yield Label(text, x, y, self.size, theme.colour(tone), strong)


class PlotLayout:
    """Where a plot's lines and labels go, in points from the top left of its box."""

    def __init__(self, plot: Plot, width: float, height: float) -> None:
        self.plot = plot
        self.width = width
        self.line_height = plot.size * _LINE_HEIGHT
        self.names = [shortened(e.label, width / 3, plot.size, strong=True) for e in plot.lines]
        self.left = max((self._width(text) for _, text in plot.y.ticks), default=0) + 5
        widest_name = max((self._width(name, strong=True) for name in self.names), default=0)
        self.right = width - max(widest_name + 7, 12)
        self.top = self.line_height * (2 if plot.y.title else 0.6)
        self.bottom = height - self.line_height * (2.4 if plot.x.title else 1.3) - 2

    def across(self, x: float) -> float:
        return round(self.left + self.plot.x.share(x) * (self.right - self.left), 2)

    def down(self, y: float) -> float:
        return round(self.bottom - self.plot.y.share(y) * (self.bottom - self.top), 2)

    @property
    def zero(self) -> float:
        """Where the axis is drawn."""
        return min(max(self.down(0), self.top), self.bottom)

    @cached_property
    def strokes(self) -> list[Stroke]:
        return [
            Stroke(self._points(line), _TONES[i % len(_TONES)], _DASHES[i % len(_DASHES)], line)
            for i, line in enumerate(self.plot.lines)
        ]

    def labels(self) -> list[PlotLabel]:
        return [*self._y_labels(), *self._x_labels(), *self._line_labels(), *self._mark_labels()]

    def _points(self, line: Series) -> list[Point]:
        pairs = zip(line.xs, line.ys, strict=True)
        return [(self.across(x), self.down(y)) for x, y in pairs if math.isfinite(x + y)]

    def _width(self, text: str, *, strong: bool = False) -> float:
        return text_width(text, self.plot.size, strong=strong)

    def _label(self, text: str, left: float, middle: float) -> PlotLabel:
        return PlotLabel(text, round(left, 2), round(baseline(middle, self.plot.size), 2))

    def _y_labels(self) -> Iterator[PlotLabel]:
        if title := self.plot.y.title:
            yield self._label(shortened(title, self.width, self.plot.size), 0, self.line_height / 2)
        last = math.inf
        for value, text in sorted(self.plot.y.ticks):
            if last - self.down(value) >= self.line_height:
                last = self.down(value)
                yield self._label(text, self.left - 5 - self._width(text), last)

    def _x_labels(self) -> Iterator[PlotLabel]:
        middle = self.bottom + self.line_height + 0.5
        free = -math.inf
        for value, text in sorted(self.plot.x.ticks):
            left = self._centred(text, self.across(value))
            if left >= free:
                free = left + self._width(text) + 4
                yield self._label(text, left, middle)
        if title := shortened(self.plot.x.title, self.width, self.plot.size):
            left = self._centred(title, (self.left + self.right) / 2)
            yield self._label(title, left, middle + self.line_height)

    def _centred(self, text: str, centre: float) -> float:
        return max(0, min(centre - self._width(text) / 2, self.width - self._width(text)))

    def _line_labels(self) -> Iterator[PlotLabel]:
        named = [(s, n) for s, n in zip(self.strokes, self.names, strict=True) if s.points and n]
        named.sort(key=lambda each: each[0].points[-1][1])
        ends = [stroke.points[-1][1] for stroke, _ in named]
        middles = spread_apart(ends, self.line_height, self.top, self.bottom)
        for (stroke, name), middle in zip(named, middles, strict=True):
            yield self._label(name, self.right + 6, middle)._replace(tone=stroke.tone, strong=True)

    def _mark_labels(self) -> Iterator[PlotLabel]:
        centres = [(self.across(mark.x), self.down(mark.y)) for mark in self.plot.marks]
        taken = [Box(x - 4, y - 4, 8, 8) for x, y in centres]
        for mark, centre in zip(self.plot.marks, centres, strict=True):
            places = self._places_near(centre, self._width(mark.label)) if mark.label else ()
            if box := next((each for each in places if self._is_free(each, taken)), None):
                taken.append(Box(box.left - 2, box.top, box.width + 4, box.height))
                label = self._label(mark.label, box.left, box.top + box.height / 2)
                yield label._replace(tone="ink")

    def _places_near(self, centre: Point, width: float) -> Iterator[Box]:
        (x, y), height = centre, self.line_height
        for away in (3, 7, 12):
            for left in (x + 5, x - 5 - width, x + 12, x - 12 - width, x - width / 2):
                for top in (y + away, y - away - height):
                    yield Box(max(self.left + 2, min(left, self.right - width)), top, width, height)

    def _is_free(self, box: Box, taken: list[Box]) -> bool:
        axis = [(self.left, self.zero), (self.right, self.zero)]
        paths = [axis, *(stroke.points for stroke in self.strokes)]
        return (
            self.top <= box.top <= self.bottom - box.height
            and box.left + box.width <= self.right + 0.01
            and not any(map(box.overlaps, taken))
            and not any(_crosses(box, *ends) for path in paths for ends in pairwise(path))
        )


def spread_apart(wanted: list[float], apart: float, low: float, high: float) -> list[float]:
    """Rising positions moved as little as will keep them apart, and between the bounds."""
    clusters: list[list[float]] = []  # each member says where it would have its cluster start
    for index, position in enumerate(wanted):
        clusters.append([position - index * apart])
        while len(clusters) > 1 and fmean(clusters[-2]) > fmean(clusters[-1]):
            clusters[-2:] = [clusters[-2] + clusters[-1]]
    latest = high - apart * (len(wanted) - 1)
    starts = [min(max(fmean(cluster), low), latest) for cluster in clusters for _ in cluster]
    return [start + index * apart for index, start in enumerate(starts)]


def _cut_at(level: float, points: Sequence[Point]) -> Iterator[Point]:
    """The points, and each place where their line crosses a level."""
    yield points[0]
    for (x0, y0), (x1, y1) in pairwise(points):
        if (y0 - level) * (y1 - level) < 0:
            yield x0 + (x1 - x0) * (level - y0) / (y1 - y0), level
        yield x1, y1


def _crosses(box: Box, start: Point, end: Point) -> bool:
    (x0, y0), (x1, y1) = sorted([start, end])
    left, right = max(x0, box.left - 1), min(x1, box.left + box.width + 1)
    if left > right:
        return False
    ys = [y0 + (y1 - y0) * (x - x0) / (x1 - x0) for x in (left, right)] if x1 > x0 else [y0, y1]
    return min(ys) < box.top + box.height and max(ys) > box.top
