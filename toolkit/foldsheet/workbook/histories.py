"""Writes the sheets of the report on hands."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from foldsheet.analysis.histories import rates, wording
from foldsheet.analysis.histories.hand import STREETS
from foldsheet.analysis.histories.leaks import FEWEST_BETS
from foldsheet.analysis.histories.rates import BetKind, Count, Viewpoint
from foldsheet.analysis.histories.report import HandsReport
from foldsheet.analysis.wording.notes import Note
from foldsheet.base.phrasing import capitalised
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import BLANK, Name, all_of, is_number, when
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import entries
from foldsheet.poker.bet import bluff_fold, bluff_share, mdf
from foldsheet.poker.equity_and_fold import equity, fold
from foldsheet.poker.ev import ev
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.branding import PrintSettings
from foldsheet.study.colours import INK, readable
from foldsheet.workbook.layout.checks import CHECK, INVALID
from foldsheet.workbook.layout.fields import formula_field, input_field, workings
from foldsheet.workbook.layout.table import OK, Field, Gate, Role, Table
from foldsheet.workbook.write.book import Book, Chunk, add_branding
from foldsheet.workbook.write.placing import place_table
from foldsheet.workbook.write.plots import PlotAxis, PlotLine, Points, add_plot
from foldsheet.workbook.write.saving import save
from foldsheet.workbook.write.sheets.about import add_about
from foldsheet.workbook.write.styles import GREY, SECOND, SheetTheme, Style

INPUTS = (rates.bets, rates.times, entries.pot, entries.bet_share, entries.defenders)
SPLITS = {
    "size": "Size",
    "": "All",
    "position": "Position",
    "pot_type": "Pot",
    "line": "Line",
    "week": "Week of",
    "member": "Member",
}
_LABEL_WIDTHS = {"Kind of bet": 12, "Street": 10, "Split by": 11, "Part": 18}
_state = Name(
    "state",
    when(
        all_of(
            *map(is_number, INPUTS),
            rates.bets >= 1,
            rates.times >= 0,
            rates.times <= rates.bets,
            entries.pot > 0,
            entries.bet_share > 0,
            entries.defenders >= 1,
        ),
        OK,
        INVALID,
    ),
)
_IF_SOUND = [Gate(_state.equals(OK), _state)]


class CountRow(NamedTuple):
    kind: str
    street: str
    split: str
    part: str
    counted: Count


def rows_of(report: HandsReport, viewpoint: Viewpoint) -> Iterator[CountRow]:
    """First bets by size come first, where the sheet's chart finds them."""
    by_member = ["member"] if report.members[1:] else []
    splits = {
        BetKind.FIRST_BET: [
            "size",
            "",
            "position",
            "pot_type",
            "line",
            *["week"] * bool(report.weeks),
        ],
        BetKind.RAISE: [""],
        BetKind.MULTIWAY: [""],
        BetKind.STEAL: ["", "position"],
    }
    for kind, own_splits in splits.items():
        for split in own_splits + by_member:
            for line in report.lines(viewpoint, split, kind):
                street = STREETS[line.street].capitalize()
                yield CountRow(kind.capitalize(), street, SPLITS[split], line.part, line.count)


def table_of(viewpoint: Viewpoint) -> Table:
    measure = rates.MEASURES[viewpoint]
    gap = Quantity("measured_gap", rates.rate - measure.benchmark, "Gap", Unit.POINTS, "")
    results = [rates.rate, rates.low, rates.high, measure.benchmark, gap]
    inputs: list[Quantity] = [*INPUTS]
    if viewpoint in (Viewpoint.POOL, Viewpoint.OPPONENTS):
        inputs.append(equity)
        results.append(rates.bluff_in_pots)
    headers = {
        rates.times: measure.outcome,
        entries.pot: "Mean pot",
        entries.bet_share: "Typical size",
        entries.defenders: "Mean defenders",
        measure.benchmark: measure.benchmark_label,
        equity: "A bluff's equity",
        ev: "EV in the mean pot",
    }
    given = [*inputs, rates.width, fold]
    simplify = Simplifier(each.name for each in given)

    def headed(quantity: Quantity, field: Field) -> Field:
        return replace(field, header=headers.get(quantity, field.header))

    def typed(entry: Quantity) -> Field:
        unit = Unit.FACTOR if entry == entries.defenders else entry.unit  # a mean need not be whole
        return replace(headed(entry, input_field(entry)), unit=unit, width=13)

    def live(quantity: Quantity, role: Role) -> Field:
        return replace(headed(quantity, formula_field(quantity, simplify, role)), gates=_IF_SOUND)

    fields = [
        *map(_label, _LABEL_WIDTHS),
        *map(typed, inputs),
        *(live(each, Role.LIVE) for each in results),
        Field(CHECK, Role.LIVE, Unit.TEXT, _state, _state.definition, _state, width=14),
        *(live(each, Role.WORKING) for each in workings(results, simplify)),
    ]
    if equity in inputs:  # the model's folds are here the measured ones
        fields.append(Field(fold.label, Role.WORKING, fold.unit, fold, rates.rate, fold, _IF_SOUND))
    return Table(f"hands_{viewpoint}", fields)


def figures_of_rows(rows: list[CountRow], viewpoint: Viewpoint) -> Figures:
    each_row = [rates.figures_of(row.counted, viewpoint).given for row in rows]
    numbers = {
        each.name: np.array([row[each.name] for row in each_row])
        for each in (*INPUTS, equity, fold)
    }
    labels = {
        header: np.array([row[at] for row in rows]) for at, header in enumerate(_LABEL_WIDTHS)
    }
    return Figures(numbers | labels)


def sizes_table() -> Table:
    """How a street's first bets divide among the sizes."""
    simplify = Simplifier(each.name for each in (rates.bets, rates.times, rates.width))
    fields = [
        *(_label(header) for header in ("Street", "Part")),
        replace(input_field(rates.bets), header="Bets on the street"),
        replace(input_field(rates.times), header="Bets of this size"),
        *(formula_field(each, simplify, Role.LIVE) for each in (rates.rate, rates.low, rates.high)),
    ]
    return Table("hands_sizes", fields)


def curve_table() -> Table:
    """The model's curves, for the charts."""
    simplify = Simplifier([entries.bet_share.name])
    curves = (formula_field(each, simplify, Role.LIVE) for each in (mdf, bluff_fold))
    steps = (
        formula_field(e, simplify, Role.WORKING) for e in workings([mdf, bluff_fold], simplify)
    )
    return Table("hands_curves", [input_field(entries.bet_share), *curves, *steps])


def _label(header: str) -> Field:
    return Field(header, Role.LABEL, Unit.TEXT, Name(header, BLANK), width=_LABEL_WIDTHS[header])


_FINDINGS = "Findings"
_SHEETS = {
    Viewpoint.DEFENCE: (
        "Your defence",
        "How often you continued, beside the MDF of the bets faced.",
    ),
    Viewpoint.POOL: ("The pool", "How often your opponents folded, beside what a bluff needed."),
    Viewpoint.OPPONENTS: ("Folds to you", "The same, against your own bets."),
    Viewpoint.SHOWN: (
        "River bluffs",
        "Your called river bets that were bluffs, beside the balanced share.",
    ),
    Viewpoint.POOL_SHOWN: ("Their river bluffs", "The same for the pool, where it showed."),
    Viewpoint.CALLS: ("River calls", "How many of your calls won, beside what they needed."),
}
_PURPOSE = (
    "What players did in the hands that were read, beside the model's figures. "
    "It has no macros, and every rate follows its counts."
)
_HOW_TO = (
    Note("Pick a view", "filter a sheet by the kind of bet, the street or the split."),
    Note("Ask what if", "type over a count, a pot or a size. The findings stay as generated."),
    Note("Change the intervals", f"type another width on {_FINDINGS}."),
    Note("Find a damaged cell", "save, then run: foldsheet verify FILE.xlsx"),
    Note(
        "Try other sizes", "give the study that was written beside this file to foldsheet report."
    ),
)
_GLOSSARY = (
    rates.rate,
    rates.low,
    rates.high,
    mdf,
    replace(bluff_fold, label=rates.MEASURES[Viewpoint.POOL].benchmark_label),
    replace(bluff_share, label=rates.MEASURES[Viewpoint.SHOWN].benchmark_label),
    rates.bluff_in_pots,
)
_CURVE_SIZES = np.array([0.05, 0.1, 0.2, 0.33, 0.5, 0.66, 0.8, 1, 1.25, 1.5, 1.75, 2])
_TOP = 2  # the first row below a table's header
_PLOT_ROWS, _PLOT_COLUMNS = 18, 7


def write_hands_workbook(report: HandsReport, look: PrintSettings, path: Path) -> None:
    title = " · ".join(filter(None, (look.title or wording.NAME, report.member)))
    book = Book(SheetTheme(replace(look, title=title), wording.BIG_BLINDS))
    _add_findings(book, report)
    rows = {viewpoint: [*rows_of(report, viewpoint)] for viewpoint in _SHEETS}
    for viewpoint, (name, purpose) in _SHEETS.items():
        if rows[viewpoint]:
            table, figures = (
                table_of(viewpoint),
                figures_of_rows(rows[viewpoint], viewpoint),
            )
            _add_table(book, name, purpose, table, figures, len(rows[viewpoint]))
    _add_sizes(book, report)
    _add_plots(book, rows)
    add_about(
        book,
        purpose=_PURPOSE,
        how_to=_HOW_TO,
        assumptions=[Note("Throughout", wording.FOOTNOTE), *wording.method(report)],
        glossary=_GLOSSARY,
    )
    book.open_at(_FINDINGS)
    save(book, path)


def _add_findings(book: Book, report: HandsReport) -> None:
    sheet = book.add_sheet(_FINDINGS, "The gaps that chance does not explain, as generated.")
    sheet.set_widths(44, 58, 16)
    add_branding(sheet, book.theme.look.title, logo_column=3, subtitle=wording.scope(report))
    row = 2

    def heading(text: str, unit: str = "") -> None:
        nonlocal row
        row += 1
        sheet.put(row, 1, text, Style(Role.HEADING))
        sheet.put(row, 3, unit, Style(Role.NOTE, align="right", vertical="bottom"))
        sheet.heights[row] = 34

    def line(note: Note, figure: float | None = None) -> None:
        nonlocal row
        row += 1
        sheet.put(row, 1, note.lead, Style(Role.TEXT, bold=True, wraps=True))
        sheet.fit(row, note.lead, sheet.width(1))
        sheet.paragraph(row, 2, 3 if figure is None else 2, capitalised(note.text))
        if figure is not None:
            sheet.put(row, 3, figure, book.theme.style(Role.GENERATED, Unit.AMOUNT))

    heading("The largest leaks", "per 100 hands" * bool(report.leaks))
    for leak in report.leaks:
        line(wording.leak_note(leak), report.per_100_hands(leak))
    if not report.leaks:
        line(Note("None is named", wording.no_leaks(report)))
    if report.to_watch:
        heading("Worth watching, but perhaps chance", "per 100 hands")
    for leak in report.to_watch:
        line(wording.leak_note(leak), report.per_100_hands(leak))
    if report.pool_leaks:
        heading("Where to exploit the pool", "each time")
    for leak in report.pool_leaks:
        line(wording.pool_note(leak), wording.gain_each_time(leak))
    heading("How to read the sheets")
    for caution in wording.on_reading_rates():
        line(caution)
    width = Figures({}).number(rates.width)
    line(Note(rates.width.label, rates.width.meaning), width)
    sheet.put(row, 3, width, book.theme.style(Role.INPUT, Unit.FACTOR), name=rates.width.name)
    sheet.print_as(row, 3, landscape=False)


def _add_table(
    book: Book, title: str, purpose: str, table: Table, figures: Figures, rows: int
) -> None:
    sheet = book.add_sheet(title, purpose)
    place_table(sheet, table, 1, rows, [Chunk(rows, figures)], filtered=True)
    roles = [field.role for field in table.fields]
    sheet.freeze(_TOP, roles.count(Role.LABEL) + 1)
    sheet.print_as(rows + 1, len(roles) - roles.count(Role.WORKING), header=range(1, _TOP))


def _add_sizes(book: Book, report: HandsReport) -> None:
    if lines := [*report.lines(Viewpoint.OPPONENTS, "size")]:
        on_street = {line.street: line.count.bets for line in report.lines(Viewpoint.OPPONENTS)}
        columns = {
            "Street": [STREETS[line.street].capitalize() for line in lines],
            "Part": [line.part for line in lines],
            rates.bets.name: [on_street[line.street] for line in lines],
            rates.times.name: [line.count.bets for line in lines],
        }
        figures = Figures({name: np.array(column) for name, column in columns.items()})
        purpose = "Which sizes you use, among your first bets against one opponent."
        _add_table(book, "Your sizes", purpose, sizes_table(), figures, len(lines))


def _add_plots(book: Book, rows: dict[Viewpoint, list[CountRow]]) -> None:
    sheet = book.add_sheet("Charts", "Your defence and the pool's folds by size, over the model.")
    table, model = curve_table(), Figures({entries.bet_share.name: _CURVE_SIZES})
    place_table(sheet, table, 1, len(_CURVE_SIZES), [Chunk(len(_CURVE_SIZES), model)])
    left, top = len(table.fields) + 2, 1
    sizes = Points(sheet.area(_TOP, 1, len(_CURVE_SIZES) + 1), _CURVE_SIZES.tolist())
    for column, (viewpoint, curve) in enumerate(
        ((Viewpoint.DEFENCE, mdf), (Viewpoint.POOL, bluff_fold)), 2
    ):
        measure = rates.MEASURES[viewpoint]
        shares = Points(sheet.area(_TOP, column, len(_CURVE_SIZES) + 1), model[curve].tolist())
        lines = [PlotLine(measure.benchmark_label, sizes, shares, GREY, "dash")]
        lines += _street_lines(book, viewpoint, rows[viewpoint])
        over = sheet.area(top, left, top + _PLOT_ROWS - 1, left + _PLOT_COLUMNS - 1)
        across = PlotAxis("Typical size, as a share of the pot", "0%", (0, 2))
        add_plot(
            sheet,
            over,
            _SHEETS[viewpoint][0],
            lines,
            across,
            PlotAxis(measure.outcome, "0%", (0, 1)),
        )
        top += _PLOT_ROWS + 1
    sheet.print_as(top, left + _PLOT_COLUMNS - 1, landscape=False, one_page=True)


def _is_firm(row: CountRow) -> bool:
    """A native chart shows no intervals, so a line does not run out to a size with few bets."""
    return row.counted.bets >= FEWEST_BETS


def _street_lines(book: Book, viewpoint: Viewpoint, rows: list[CountRow]) -> list[PlotLine]:
    table, lines = table_of(viewpoint), []
    for street, colour in zip(STREETS[1:], (readable(book.theme.accent), SECOND, INK), strict=True):
        wanted = (BetKind.FIRST_BET.capitalize(), street.capitalize(), SPLITS["size"])
        firm = [at for at, row in enumerate(rows) if row[:3] == wanted and _is_firm(row)]
        if firm:
            places = range(firm[0], firm[-1] + 1)
            sheet = book.sheets[_SHEETS[viewpoint][0]]
            figures = figures_of_rows([rows[place] for place in places], viewpoint)
            across, up = (
                Points(
                    sheet.area(_TOP + places[0], column, _TOP + places[-1]),
                    figures[quantity].tolist(),
                )
                for quantity in (entries.bet_share, rates.rate)
                for column, field in enumerate(table.fields, 1)
                if field.name == quantity
            )
            lines.append(PlotLine(street.capitalize(), across, up, colour, marked=True))
    return lines
