"""How cells look. Inputs, live results, workings and generated values each look different."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Protection, Side

from foldsheet.poker import entries
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.study.branding import PrintSettings
from foldsheet.study.colours import INK, readable, text_on, tint
from foldsheet.study.values.notation import NONE, Notation
from foldsheet.study.values.spellings import BALANCED_WORD
from foldsheet.workbook.layout.table import Role

GREY = "#59635f"
RULE = "#d9dedc"
ALARM = "#a4262c"
SECOND = "#b45309"
_INPUT_INK, _INPUT_FILL, _INPUT_RULE = "#1a3f94", "#fff8dc", "#e3d7a3"
_GENERATED_FILL = "#f3f4f4"
_TEXT = "@"  # whatever is typed in such a cell stays text
Align: TypeAlias = Literal["left", "right"]


@dataclass(frozen=True)
class Style:
    role: Role
    number_format: str = "General"
    align: Align = "left"
    is_header: bool = False  # heads a column of cells in that role
    wraps: bool = False
    bold: bool = False
    starts_block: bool = False
    vertical: Literal["top", "bottom"] | None = None


_FORMATS = {
    Unit.SHARE: "0.0%",
    Unit.NEED: f'[<0.00000001]"{NONE}";0.0%',  # what is less is float dust
    Unit.POINTS: "+0.0%;-0.0%;0.0%",
    Unit.SIZE: "0.0%",
    Unit.ODDS: '#,##0.0" : 1"',
    Unit.RATIO: "#,##0.0",
    Unit.FACTOR: "#,##0.0#",
    Unit.COUNT: "0",
    Unit.TEXT: "General",
}
# On an axis no header says in which way a value is given, so the value says so itself.
_AXIS_FORMATS: dict[Quantity, str] = {
    entries.bet_share: '0%" pot"',
    entries.facing_share: '0%" pot"',
    entries.bet_times: '0.0#"×"',
    entries.bet_streets: '[=1]"all-in";0"e"',
    entries.outs: '0" outs"',
    entries.equity_from_cards: '"as counted"',
    entries.fold_from_cards: '"as counted"',
    entries.fold_offset: f'"{BALANCED_WORD} "+0%;"{BALANCED_WORD} "-0%;"{BALANCED_WORD}"',
}


@dataclass(frozen=True)
class SheetTheme:
    look: PrintSettings
    notation: Notation
    largest_amount: float = 100  # columns of amounts are made wide enough for it

    @property
    def accent(self) -> str:
        return INK if self.look.mono else self.look.accent

    def style(self, role: Role, unit: Unit, *, starts_block: bool = False) -> Style:
        if unit is Unit.TEXT:
            is_typed = role in (Role.INPUT, Role.LABEL)
            return Style(role, _TEXT if is_typed else "General", starts_block=starts_block)
        return Style(role, self._number_format(unit), "right", starts_block=starts_block)

    def axis_format(self, entry: Quantity) -> str:
        return _AXIS_FORMATS.get(entry) or self._number_format(entry.unit)

    def width(self, unit: Unit) -> float:
        """In characters, with room for a coach to type larger figures."""
        if unit.is_amount:
            return len(self.notation.phrase(-self.largest_amount * 20 - 0.11, Unit.GAIN)) + 2
        return {Unit.TEXT: 18, Unit.SIZE: 10.5, Unit.ODDS: 12}.get(unit, 9.5)

    def _number_format(self, unit: Unit) -> str:
        if not unit.is_amount:
            return _FORMATS[unit]
        decimals = self.notation.of(unit).decimals
        before, _, after = self.notation.of(unit).phrase(2, Unit.AMOUNT).partition("2")
        digits = "#,##0" + ("." + "0" * decimals if decimals else "")
        amount = _literal(before) + digits + _literal(after)
        return f"+{amount};-{amount};{amount}" if unit is Unit.GAIN else amount

    def paint(self, cell: Cell, style: Style) -> None:
        ink, fill = self._header_colours(style) if style.is_header else self._colours(style)
        cell.font = Font(
            name="Calibri",
            size={Role.TITLE: 20, Role.HEADING: 13}.get(style.role, 11),
            bold=style.bold or style.is_header or style.role in (Role.TITLE, Role.HEADING),
            italic=style.role is Role.GENERATED and not style.is_header,
            underline="single" if style.role is Role.LINK else None,
            color=argb(ink),
        )
        if fill:
            cell.fill = PatternFill("solid", fgColor=argb(fill))
        if style.role is Role.INPUT and not style.is_header:
            side = Side("thin", color=argb(_INPUT_RULE))
            cell.border = Border(side, side, side, side)
            cell.protection = Protection(locked=False)
        elif style.role in _IN_TABLES and not style.is_header:
            edge = Side("thin", color=argb(GREY)) if style.starts_block else None
            cell.border = Border(left=edge, bottom=Side("thin", color=argb(RULE)))
        cell.number_format = style.number_format
        is_at_foot = style.is_header or style.role is Role.HEADING
        cell.alignment = Alignment(
            horizontal=style.align,
            vertical=style.vertical or ("bottom" if is_at_foot else "center"),
            wrap_text=style.wraps,
            indent=1 if style.role in _IN_TABLES and style.align == "left" else 0,
        )

    def _colours(self, style: Style) -> tuple[str, str | None]:
        match style.role:
            case Role.TITLE | Role.HEADING | Role.LINK:
                return readable(self.accent), None
            case Role.INPUT:
                return _INPUT_INK, _INPUT_FILL
            case Role.GENERATED:
                return GREY, _GENERATED_FILL
            case Role.NOTE | Role.WORKING:
                return GREY, None
        return INK, None

    def _header_colours(self, style: Style) -> tuple[str, str]:
        match style.role:
            case Role.INPUT:
                return INK, _INPUT_RULE
            case Role.GENERATED:
                return INK, RULE
            case Role.WORKING:
                return INK, tint(self.accent, 0.15)
        return text_on(self.accent), self.accent


_IN_TABLES = (Role.LABEL, Role.INPUT, Role.LIVE, Role.WORKING, Role.GENERATED)


def argb(colour: str) -> str:
    return "FF" + colour.removeprefix("#").upper()


def _literal(text: str) -> str:
    return '"' + text.replace('"', "'") + '"' if text else ""
