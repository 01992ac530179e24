"""A solved spot in sentences: the play of your hand, of your range and of theirs."""

from collections.abc import Iterator

from foldsheet.analysis.charts.counted.solved import my_classes, their_classes
from foldsheet.analysis.wording.ranges import shorthand_notes
from foldsheet.analysis.wording.situations import bet_made
from foldsheet.analysis.wording.solved import SolvedSpot
from foldsheet.base.options import option
from foldsheet.documents.terminal.call import in_prize_money
from foldsheet.documents.terminal.how_read import also_counted
from foldsheet.documents.terminal.paragraphs import indented_table, wrapped
from foldsheet.poker import bet, entries
from foldsheet.poker.quantity import Unit
from foldsheet.study.grid import Grid
from foldsheet.study.values.notation import rounded


def solved_sections(grid: Grid, solved: SolvedSpot, price: Iterator[str]) -> list[Iterator[str]]:
    """`price` opens a spot that faces a bet."""
    opening = price if solved.faces_bet else _opening(grid, solved)
    return [opening, _your_hand(solved), _your_range(solved), _their_range(solved), _game(solved)]


def _opening(grid: Grid, solved: SolvedSpot) -> Iterator[str]:
    spot, notation = solved.spot, solved.notation
    assumed = [f"the {slot}" for slot in ("pot", "bet") if slot in grid.assumed]
    yield bet_made(spot, notation) + f" ({' and '.join(assumed)} assumed)" * bool(assumed)
    size = f"{notation.share(spot[bet.matched] / spot[entries.pot])} of the pot."
    matched = notation.phrase(spot[bet.matched], Unit.AMOUNT)
    is_capped = spot[bet.returned] > 0
    yield from wrapped(
        f"It is an all-in of {matched}, or {size}" if is_capped else f"That is {size}"
    )
    yield from wrapped(*also_counted(spot, notation))


def _your_hand(solved: SolvedSpot) -> Iterator[str]:
    if solved.cards.cards.hand:
        yield f"Verdict for {solved.cards.title}: {solved.verdict}"
        yield from wrapped(solved.reasons)


def _your_range(solved: SolvedSpot) -> Iterator[str]:
    made = solved.notation.phrase(solved.solution.range_ev, Unit.GAIN)
    yield f"Your range {solved.cards.where}"
    yield from wrapped(f"{solved.range_play} On average it makes {made}.")
    yield from wrapped(*filter(None, [solved.bluffing]))
    yield from indented_table(my_classes(solved).columns, solved.notation)


def _their_range(solved: SolvedSpot) -> Iterator[str]:
    if solved.defence:
        yield f"Their answer to your {solved.solution.bet}"
        yield from wrapped(solved.defence)
        yield from indented_table(their_classes(solved).columns, solved.notation)


def _game(solved: SolvedSpot) -> Iterator[str]:
    gap = rounded(max(solved.solution.exploitability * 100, 0.01), 2)
    yield "Bear in mind"
    yield from wrapped(
        f"This is solved for the two ranges that you gave, to within {gap}% of the pot. "
        f"{solved.game}",
        *in_prize_money(solved.spot),
        *shorthand_notes(solved.cards),
        f"To compare sizes, use table with {option('chart', 'range')}. For an opponent who does "
        f"not play perfectly, add {option('range')} or {option('fold')}.",
    )
