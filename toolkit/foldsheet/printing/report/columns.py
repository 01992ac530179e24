"""The columns of the findings, each with a cell for every spot given."""

import math
from collections.abc import Sequence

from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, played, tried
from foldsheet.printing.layout import Cell, Column
from foldsheet.printing.report.spot import Spot
from foldsheet.sizing.wording import in_pots
from foldsheet.values.notation import Notation

_SHORT = {
    best.ADD_BOTH: "equity, opponent",
    best.ADD_EQUITY: "equity",
    best.ADD_OPPONENT: "opponent",
}
_FOLDS = (tried.breakeven_fold, tried.fold)
_IN_POTS = "In pots"


def as_played(spots: Sequence[Spot]) -> list[Column]:
    sizes = Column("Size played", [spot.sizes[spot.played_row or 0] for spot in spots])
    return [sizes, *_at_a_size(spots, [spot.played_row for spot in spots])]


def at_the_best(spots: Sequence[Spot]) -> list[Column]:
    return [best_size(spots), *_at_a_size(spots, [spot.best_row for spot in spots])]


def over_sizes(spots: Sequence[Spot]) -> list[Column]:
    def span(spot: Spot, figure: Quantity) -> str:
        numbers = spot.by_size(figure)
        ends = (spot.notation.figure(end(numbers), figure.unit) for end in (min, max))
        return " to ".join(dict.fromkeys(ends))

    spans = [Column(f.label, [span(spot, f) for spot in spots]) for f in (*_FOLDS, tried.gain)]
    gains = (spot.by_size(tried.gain) for spot in spots)
    better = [f"{sum(gain > 0 for gain in each)} of {len(each)}" for each in gains]
    return [*spans, Column("Sizes that gain", better)]


def best_size(spots: Sequence[Spot]) -> Column:
    def cell(spot: Spot) -> Cell:
        line, row = spot[best.best_line], spot.best_row
        name = line.capitalize() if row is None or line == best.AS_PLAYED else spot.sizes[row]
        signs = "".join(caution.sign for caution in spot.cautions)
        return Cell(name + signs, strong=True, tone="lead")

    return Column(best.best_size.label, [cell(spot) for spot in spots])


def key_to_signs(spots: Sequence[Spot]) -> str:
    used = dict.fromkeys(caution for spot in spots for caution in spot.cautions)
    return " ".join(f"{each.sign}\N{NO-BREAK SPACE}{each.sentence}" for each in used)


def given_up(spots: Sequence[Spot]) -> list[Column]:
    pots = [Cell(in_pots(spot[best.given_up_in_pots]), strong=True) for spot in spots]
    amounts = [spot.amount(spot[best.given_up]) for spot in spots]
    return [Column(best.given_up.label, amounts), Column(_IN_POTS, pots)]


def gain_in_pots(spots: Sequence[Spot]) -> Column:
    gains = (gain_cell(spot[played.gain_in_pots]) for spot in spots)
    return Column(_IN_POTS, [cell._replace(strong=True) for cell in gains])


def missing(spots: Sequence[Spot]) -> Column:
    cells = [Cell(_SHORT[spot[best.missing]], tone="muted") for spot in spots]
    return Column(best.missing.label, cells)


def gain_cell(gain: float, text: str = "") -> Cell:
    return Cell(text or Notation().figure(gain, Unit.GAIN), tone="second" if gain < 0 else "")


def _at_a_size(spots: Sequence[Spot], rows: list[int | None]) -> list[Column]:
    def at(figure: Quantity) -> list[tuple[Spot, float]]:
        pairs = zip(spots, rows, strict=True)
        return [(s, math.nan if row is None else s.by_size(figure)[row]) for s, row in pairs]

    folds = [
        Column(f.label, [spot.notation.figure(n, f.unit) for spot, n in at(f)]) for f in _FOLDS
    ]
    gains = [gain_cell(gain, spot.amount(gain, Unit.GAIN)) for spot, gain in at(tried.gain)]
    return [*folds, Column(tried.gain.label, gains)]
