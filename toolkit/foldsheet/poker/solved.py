"""The solver's results, as figures of the model. Each is empty in a row that is not solved."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from foldsheet.formula.arrays import Array, Figures
from foldsheet.formula.expression import Expression, counted
from foldsheet.poker.cards.hands import Floats
from foldsheet.poker.cards.showdown import Showdown, showdown_in
from foldsheet.poker.counting import SOLVER_INPUTS, games_in
from foldsheet.poker.entries import cards
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.solver.game import RAISE, Game
from foldsheet.poker.solver.solution import Solution, solutions

NEAR_TIE = 0.02  # pots; a play that gives up no more than this is as good as the best
SAME_EV = 0.005  # pots; sizes that differ by less are alike, for all that a solution can tell


def _from_solution(measure: Callable[[Solution, Showdown], float]) -> Expression:
    def count(text: str, *inputs: Array) -> Floats:
        showdown = showdown_in(text)
        games = games_in(showdown, *inputs)
        found = {game: measure(s, showdown) for game, s in solutions(filter(None, games)).items()}
        return np.array([found[game] if game else np.nan for game in games])

    return counted(count, cards, *SOLVER_INPUTS)


def _of_hand(by_move: Callable[[Solution], Mapping[str, Floats]]) -> Expression:
    """A figure of your hand for your bet or raise."""

    def measure(solution: Solution, showdown: Showdown) -> float:
        if not showdown.cards.hand:
            return np.nan
        return solution.mean(by_move(solution), solution.bet, showdown.our_hands)

    return _from_solution(measure)


def _count_solved(text: str, is_balanced: Array) -> Floats:
    return np.where(showdown_in(text).is_solvable & (is_balanced == 1), 1, np.nan)


solved_flag = Quantity(
    "is_solved",
    counted(_count_solved, cards, SOLVER_INPUTS[0]),
    "Is solved",
    Unit.COUNT,
    "1 on a turn or a river with both ranges, unless you say who calls.",
)
is_solved = solved_flag.equals(1)
solved_range_ev = Quantity(
    "solved_range_ev",
    _from_solution(lambda solution, _: solution.range_ev),
    "Range's EV, solved",
    Unit.GAIN,
    "What your whole range takes from the pot on average, less what it puts in from now on.",
)
solved_range_bet = Quantity(
    "solved_range_bet",
    _from_solution(lambda solution, _: solution.range_share(solution.bet)),
    "Range bets, solved",
    Unit.SHARE,
    "The share of your range that bets this size; facing a bet, that raises.",
)
range_raise = Quantity(
    "range_raise",
    _from_solution(lambda solution, _: solution.their_share(RAISE)),
    "Share of range that raises",
    Unit.SHARE,
    "The share of their range that raises your bet.",
)
solved_bet = Quantity(
    "solved_bet",
    _of_hand(lambda solution: solution.moves),
    "Hand bets, solved",
    Unit.SHARE,
    "How often your hand bets this size; facing a bet, how often it raises.",
)
solved_ev = Quantity(
    "solved_ev",
    _of_hand(lambda solution: solution.evs),
    "EV of betting, solved",
    Unit.GAIN,
    "What your hand makes by betting or raising, with all that can follow.",
)


def _unbet_ev(solution: Solution, showdown: Showdown) -> float:
    moves = [move for move in solution.evs if move != solution.bet]
    evs = (solution.mean(solution.evs, move, showdown.our_hands) for move in moves)
    return max(evs) if showdown.cards.hand else np.nan


solved_check_ev = Quantity(
    "solved_check_ev",
    _from_solution(_unbet_ev),
    "EV of checking, solved",
    Unit.GAIN,
    "What your hand makes by checking; facing a bet, by the better of calling and folding.",
)
exploitability = Quantity(
    "exploitability",
    _from_solution(lambda solution, _: solution.exploitability),
    "Exploitability",
    Unit.SHARE,
    "How far the solution is from perfect: the mean gain of the two best responses, in pots.",
)
OF_THE_RANGE = (solved_range_ev, solved_range_bet, range_raise)
OF_THE_HAND = (solved_bet, solved_ev, solved_check_ev)
RESULTS = (*OF_THE_RANGE, *OF_THE_HAND, exploitability)


def games_of(figures: Figures, rows: int) -> Iterator[Game | None]:
    """The game of each row, or None where it is not solved. Nothing is solved yet."""
    texts = figures.spread(cards, rows).tolist()
    inputs = [figures.spread(each, rows) for each in SOLVER_INPUTS]
    for row, text in enumerate(texts):
        own = (each[row : row + 1] for each in inputs)
        yield games_in(showdown_in(text), *own)[0] if text else None


def game_of(spot: Figures) -> Game | None:
    return next(games_of(spot, 1))
