"""Native charts, with their points stored so that a preview can draw them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from openpyxl.chart import ScatterChart
from openpyxl.chart.data_source import (
    AxDataSource,
    NumData,
    NumDataSource,
    NumRef,
    NumVal,
    StrData,
    StrRef,
    StrVal,
)
from openpyxl.chart.marker import Marker
from openpyxl.chart.series import SeriesLabel, XYSeries
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.chart.title import Title, title_maker
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties

from foldsheet.base.xlsx.addresses import Area
from foldsheet.formula.expression import is_blank
from foldsheet.study.colours import INK
from foldsheet.workbook.write.book import Sheet
from foldsheet.workbook.write.styles import GREY, RULE

DASHES = ("solid", "dash", "sysDot")
_POINT = 12_700  # in the units of drawings


@dataclass(frozen=True)
class Points:
    area: Area
    values: Sequence[Any]


@dataclass(frozen=True)
class PlotLine:
    label: str
    across: Points
    up: Points
    colour: str
    dash: str = "solid"
    marked: bool = False
    label_cell: Area | None = None  # holds the label, so that the legend follows an edit


@dataclass(frozen=True)
class PlotAxis:
    title: str
    number_format: str
    limits: tuple[float | None, float | None] = (None, None)


def add_plot(
    sheet: Sheet,
    over: Area,
    title: str,
    lines: Sequence[PlotLine],
    across: PlotAxis,
    up: PlotAxis,
) -> None:
    """Covers exactly the cells of `over`, which must be empty."""
    chart: Any = ScatterChart(scatterStyle="lineMarker")
    chart.varyColors = False
    chart.roundedCorners = False
    for index, line in enumerate(lines):
        source = AxDataSource(numRef=_reference(line.across, across))
        figures = NumDataSource(numRef=_reference(line.up, up))
        series = XYSeries(idx=index, order=index, xVal=source, yVal=figures)
        _draw(series, line)
        chart.series.append(series)
    chart.title = _title(title, 12, bold=True)
    for axis, scale in ((chart.x_axis, across), (chart.y_axis, up)):
        axis.delete = False  # or Excel draws no axes
        axis.title = _title(scale.title, 10) if scale.title else None
        axis.number_format = scale.number_format
        axis.numFmt.sourceLinked = False
        axis.scaling.min, axis.scaling.max = scale.limits
        axis.crosses, axis.crossBetween = "autoZero", "midCat"  # as Excel writes them
        axis.tickLblPos = "low"
        axis.txPr = _lettering()
        axis.spPr = _stroke(GREY, 0.75)
    chart.x_axis.axPos = "b"
    chart.x_axis.majorGridlines = None
    chart.y_axis.majorGridlines.spPr = _stroke(RULE, 0.5)
    chart.legend.position, chart.legend.overlay, chart.legend.txPr = "b", False, _lettering()
    chart.graphical_properties = GraphicalProperties(ln=LineProperties(noFill=True))
    chart.anchor = TwoCellAnchor(
        _from=AnchorMarker(col=over.left - 1, row=over.top - 1),
        to=AnchorMarker(col=over.right, row=over.bottom),
    )
    sheet.worksheet.add_chart(chart)


def _reference(points: Points, scale: PlotAxis) -> NumRef:
    stored = [
        NumVal(idx=index, v=repr(float(value)))
        for index, value in enumerate(points.values)
        if not is_blank(value)
    ]
    cache = NumData(formatCode=scale.number_format, ptCount=len(points.values), pt=stored)
    return NumRef(f=str(points.area), numCache=cache)


def _draw(series: Any, line: PlotLine) -> None:
    series.tx = _label(line)
    series.smooth = False
    series.spPr = _stroke(line.colour, 2)
    series.spPr.ln.prstDash = line.dash
    series.marker = Marker("circle" if line.marked else "none")
    if line.marked:
        series.marker.size = 8 if len(line.up.values) == 1 else 5
        series.marker.spPr = _stroke(line.colour, 1)
        series.marker.spPr.solidFill = _hex(line.colour)
    if len(line.up.values) == 1:
        series.spPr = GraphicalProperties(
            solidFill=_hex(line.colour), ln=LineProperties(noFill=True)
        )


def _label(line: PlotLine) -> SeriesLabel:
    if line.label_cell is None:
        return SeriesLabel(v=line.label)
    cache = StrData(ptCount=1, pt=[StrVal(idx=0, v=line.label)])
    return SeriesLabel(strRef=StrRef(f=str(line.label_cell), strCache=cache))


def _hex(colour: str) -> str:
    return colour.removeprefix("#").upper()


def _stroke(colour: str, points: float) -> Any:
    return GraphicalProperties(ln=LineProperties(w=int(points * _POINT), solidFill=_hex(colour)))


def _font(points: int, bold: bool = False) -> ParagraphProperties:
    colour = _hex(INK if bold else GREY)
    return ParagraphProperties(
        defRPr=CharacterProperties(sz=points * 100, b=bold, solidFill=colour)
    )


def _lettering() -> RichText:
    """Only a style: Excel writes no run of text here."""
    return RichText(p=[Paragraph(pPr=_font(9), r=[], endParaRPr=CharacterProperties())])


def _title(text: str, points: int, *, bold: bool = False) -> Title:
    title: Any = title_maker(text)
    title.tx.rich.p[0].pPr = _font(points, bold)
    title.overlay = False
    return title  # type: ignore[no-any-return]
