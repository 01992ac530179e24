"""The columns of the findings, each with a cell for every spot given."""

import math
from collections.abc import Sequence

from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.sizing import best, misreads, passive, played, tried, verdict
from foldsheet.printing.layout import Cell, Column
from foldsheet.printing.report.spot import Spot, lacks_equity
from foldsheet.sizing.summary import in_pots
from foldsheet.values.notation import Notation

_SHORT = {
    best.ADD_BOTH: "their range",
    best.ADD_EQUITY: "range or equity",
    best.ADD_OPPONENT: "range or opponent",
}
_FOLDS = {tried.breakeven_fold: "Folds needed", tried.fold: "They fold"}
_IN_POTS = "In pots"


def of_mistakes(spots: Sequence[Spot], most: float) -> list[Column]:
    """`most` is the loss that fills a bar."""
    amounts = [spot.worth(spot[best.given_up]) for spot in spots]
    return [
        *_played_and_best(spots),
        Column("Fault", [spot[verdict.leak] for spot in spots], left=True),
        Column(best.given_up.label, amounts),
        _pots_given_up(spots),
        Column("", [Cell(bar=spot[best.given_up_in_pots] / most) for spot in spots]),
    ]


def of_unsure_plays(spots: Sequence[Spot]) -> list[Column]:
    least = Column(verdict.sure_loss.label, [in_pots(spot[verdict.sure_loss]) for spot in spots])
    why = Column(verdict.doubt.label, [spot[verdict.doubt] for spot in spots], left=True)
    return [*_played_and_best(spots), why, _pots_given_up(spots), least]


def of_right_plays(spots: Sequence[Spot]) -> list[Column]:
    return [*_played_and_best(spots), _survives(spots), _pots_given_up(spots)]


def of_bets_with_equity(spots: Sequence[Spot]) -> list[Column]:
    rows = [spot.played_row for spot in spots]
    pots = [gain_cell(spot[passive.gain_in_pots])._replace(strong=True) for spot in spots]
    figures = [*_folds(spots, rows), _gains(spots, rows), Column(_IN_POTS, pots)]
    return [_played(spots), *figures, _missing(spots)]


def of_bets_without_equity(spots: Sequence[Spot]) -> list[Column]:
    margins = [spot[played.fold_margin] for spot in spots]
    room = [gain_cell(n, Notation().figure(n, Unit.POINTS))._replace(strong=True) for n in margins]
    folds = _folds(spots, [spot.played_row for spot in spots])
    return [_played(spots), *folds, Column(played.fold_margin.label, room), _missing(spots)]


def of_best_plays(spots: Sequence[Spot]) -> list[Column]:
    rows = [spot.best_row for spot in spots]
    return [_best(spots), _survives(spots), *_folds(spots, rows), _gains(spots, rows)]


def of_all_sizes(spots: Sequence[Spot]) -> list[Column]:
    def span(spot: Spot, figure: Quantity) -> str:
        numbers = (
            [] if figure == tried.gain and spot[lacks_equity] else sorted(spot.by_size(figure))
        )
        ends = (spot.notation.figure(end, figure.unit) for end in numbers[:1] + numbers[-1:])
        return " to ".join(dict.fromkeys(ends))

    headings = _FOLDS | {tried.gain: _gain_heading(spots)}
    spans = [Column(text, [span(spot, each) for spot in spots]) for each, text in headings.items()]
    return [*([_played(spots)] * any(spot.play for spot in spots)), *spans, _missing(spots)]


def key_to_signs(spots: Sequence[Spot]) -> str:
    used = dict.fromkeys(caution for spot in spots for caution in spot.cautions)
    return " ".join(f"{each.sign}\N{NO-BREAK SPACE}{each.sentence}" for each in used)


def gain_cell(gain: float, text: str = "") -> Cell:
    return Cell(text or Notation().figure(gain, Unit.GAIN), tone="second" if gain < 0 else "")


def _played(spots: Sequence[Spot]) -> Column:
    """The signs of doubt go beside the best play or, in a spot without one, beside this."""
    names = [spot.play + ("" if spot.best_play else _signs(spot)) for spot in spots]
    return Column("Played", names, left=True)


def _signs(spot: Spot) -> str:
    return "".join(each.sign for each in spot.cautions)


def _best(spots: Sequence[Spot]) -> Column:
    names = (spot.best_play + _signs(spot) for spot in spots)
    return Column("Best", [Cell(name, strong=True, tone="lead") for name in names], left=True)


def _played_and_best(spots: Sequence[Spot]) -> list[Column]:
    return [_played(spots), _best(spots)]


def _survives(spots: Sequence[Spot]) -> Column:
    return Column("Survives 5 points", [spot[misreads.survives] for spot in spots])


def _pots_given_up(spots: Sequence[Spot]) -> Column:
    return Column("Given up, in pots", [Cell(spot.pots_given_up, strong=True) for spot in spots])


def _missing(spots: Sequence[Spot]) -> Column:
    cells = [Cell(_SHORT[spot[best.missing]], tone="muted") for spot in spots]
    return Column(best.missing.label, cells)


def _at(
    spots: Sequence[Spot], rows: list[int | None], figure: Quantity
) -> list[tuple[Spot, float]]:
    pairs = zip(spots, rows, strict=True)
    return [(spot, math.nan if row is None else spot.by_size(figure)[row]) for spot, row in pairs]


def _folds(spots: Sequence[Spot], rows: list[int | None]) -> list[Column]:
    return [
        Column(text, [spot.notation.figure(n, each.unit) for spot, n in _at(spots, rows, each)])
        for each, text in _FOLDS.items()
    ]


def _gains(spots: Sequence[Spot], rows: list[int | None]) -> Column:
    gains = [gain_cell(n, spot.amount(n, Unit.GAIN)) for spot, n in _at(spots, rows, tried.gain)]
    return Column(_gain_heading(spots), gains)


def _gain_heading(spots: Sequence[Spot]) -> str:
    is_known = all(spot[passive.is_known] for spot in spots)
    return tried.gain.label if is_known else "Gain over a check, at most"
