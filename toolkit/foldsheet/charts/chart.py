"""What is declared about a chart: its axes, its figures, its plot and its words."""

from dataclasses import dataclass

from foldsheet.formula.expression import Expression
from foldsheet.poker import bet, entries
from foldsheet.poker.quantity import Quantity
from foldsheet.values.value import BET_SIZES, Value
from foldsheet.wording.note import Note
from foldsheet.wording.vocabulary import BET, Vocabulary


@dataclass(frozen=True)
class Axis:
    slot: str
    label: str
    standard: tuple[Value, ...]  # used when the user gave no values
    plain: tuple[Value, ...] = ()  # always comes first, for comparison
    only: Quantity | None = None  # the user's values count only if they were given this way
    borrows_bets: bool = False  # without values of its own, it takes the user's bet sizes


@dataclass(frozen=True)
class Curves:
    """A plot along one axis: a line for each figure, or for a few values of the other axis."""

    title: str
    shows: tuple[Quantity, ...]
    along: Quantity = entries.bet_share  # the entry that runs from left to right
    position: Expression = bet.size  # where a cell lies along it, however it was given
    above_plain: bool = False  # shows only what each column adds to the first
    otherwise: "Curves | None" = None  # for when no cell has such a position


@dataclass(frozen=True)
class Chart:
    name: str
    sheet: str  # the name of its sheet in a workbook, which later releases must keep
    topic: str  # the situation; charts of one topic may share a page
    subject: str
    question: str
    hint: str  # how to read it
    rows: Axis
    columns: Axis | None
    shows: tuple[Quantity, ...]
    worked: tuple[Quantity, ...]  # the sums of its worked example
    notes: tuple[Note, ...] = ()
    caveat: str = ""  # must stand beside the figures wherever they are shown
    has_ev_line: bool = False
    has_outcomes: bool = False  # its worked example opens with the bet's three outcomes
    headings: tuple[tuple[Quantity, str], ...] = ()  # on paper, in place of a figure's label
    bar: Quantity | None = None  # a share that is also drawn
    curves: Curves | None = None
    ignores: tuple[str, ...] = ()  # inputs that would override one of its axes
    words: Vocabulary = BET

    def heading(self, quantity: Quantity) -> str:
        return dict(self.headings).get(quantity) or self.words.label(quantity)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return (self.rows, self.columns) if self.columns else (self.rows,)


SIZES = Axis("bet", "Bet size", BET_SIZES)
