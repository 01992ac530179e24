"""A solved game's first two decisions, and solving many games at once."""

import os
import signal
import threading
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetWarning, InputError, warn
from foldsheet.base.phrasing import how_many
from foldsheet.base.progress import progress
from foldsheet.poker.cards.hands import HANDS, Floats, Integers, share_of, unblocked
from foldsheet.poker.solver.equilibrium import Seat, Solver, Values, precision_for
from foldsheet.poker.solver.game import BET, FOLD, RAISE, YOU, Decision, Game

NEVER = 0.005  # a range that bets less often than this does not bet, and their answer means nothing
_WORK_FOR_ONE_CORE = 40  # rivers; for less, starting other processes takes longer than it saves
_MOST_CORES = 8


@dataclass(frozen=True, eq=False)
class Solution:
    """Your arrays have a place for every hand. One outside your range makes its best move."""

    exploitability: float
    pot: float  # what the pot is worth to you, once any bet that you face is called
    range_ev: float
    hands: Integers  # those of your range that the board leaves
    weights: Floats  # of your range
    met: Floats  # the share of their range that each of your hands leaves
    moves: Mapping[str, Floats]  # how often each of your hands makes each move
    evs: Mapping[str, Floats]  # what it makes by each
    their_weights: Floats  # for each hand of their range that the board leaves
    answers: Mapping[str, Floats]  # how often each of those folds, calls and raises your bet

    @property
    def bet(self) -> str:
        """The move that puts more in, which is a raise if you face a bet."""
        return RAISE if FOLD in self.moves else BET

    def range_share(self, move: str) -> float:
        return (
            float(np.average(self.moves[move], weights=self.weights)) if move in self.moves else 0
        )

    @property
    def range_moves(self) -> tuple[tuple[float, ...], ...]:
        """Your first decision, as another game can fix it."""
        return tuple(tuple(shares[self.hands].tolist()) for shares in self.moves.values())

    @property
    def is_bet(self) -> bool:
        return self.range_share(self.bet) >= NEVER

    def their_share(self, answer: str) -> float:
        if not self.is_bet:
            return np.nan
        shares = self.answers.get(answer)
        return 0.0 if shares is None else float(np.average(shares, weights=self.their_weights))

    @property
    def continuing(self) -> Floats:
        """The share of each of their hands that calls or raises."""
        return np.asarray(1 - self.answers.get(FOLD, np.zeros(len(self.their_weights))))

    def mean(self, by_move: Mapping[str, Floats], move: str, hands: Integers) -> float:
        """A figure of some of your hands, each as likely as their range allows."""
        if move not in by_move:
            return np.nan
        return float(share_of(by_move[move][hands] @ self.met[hands], self.met[hands].sum()))


def solve(game: Game) -> Solution:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FoldsheetWarning)  # the ranges have been read before
        solver = Solver(game)
        anyone = Seat(game, solver.tree, YOU, np.flatnonzero(unblocked(game.board)))
    strategies, exploitability = solver.equilibrium()
    (you, them), root, answer = solver.seats, solver.tree.root, solver.tree.their_answer
    by_move: dict[Decision, Values] = {}
    anyone.values(strategies, lambda at, values: by_move.setdefault(at, values).max(axis=0))

    def every_hand(amounts: Values | Floats) -> Floats:
        spread = np.zeros((*amounts.shape[:-1], len(HANDS)))
        spread[..., anyone.hands] = amounts
        return spread

    pot = solver.tree.pots[YOU]
    evs = every_hand(np.nan_to_num(share_of(by_move[root][:, 0], anyone.met)) * pot)
    moves = (np.arange(len(evs))[:, np.newaxis] == evs.argmax(axis=0)).astype(float)
    moves[:, you.hands] = strategies[root][:, 0]
    return Solution(
        exploitability,
        pot,
        you.result(strategies) * pot,
        you.hands,
        every_hand(anyone.weights * (anyone.met > 0)),
        every_hand(anyone.met),
        dict(zip(root.moves, moves, strict=True)),
        dict(zip(root.moves, evs, strict=True)),
        them.weights * (them.met > 0),
        dict(zip(answer.moves, strategies[answer][:, 0].astype(float), strict=True))
        if answer
        else {},
    )


_SOLVED: dict[Game, Solution] = {}


def solutions(games: Iterable[Game]) -> dict[Game, Solution]:
    """Solves those that are new. Too many are refused before any is begun."""
    wanted = _within_limit(games)
    if new := [game for game in wanted if game not in _SOLVED]:
        if len(_SOLVED) + len(new) > limits.SOLVED_RIVERS:
            for game in _SOLVED.keys() - wanted:
                del _SOLVED[game]
        new.sort(key=_work, reverse=True)  # so that no core is left with a long one at the end
        with progress("Solving", sum(map(_work, new))) as advance:
            for game, solution in zip(new, _solved(new), strict=True):
                _SOLVED[game] = solution
                advance(_work(game))
        _warn_if_rough(new)
    return {game: _SOLVED[game] for game in wanted}


def solution_of(game: Game) -> Solution:
    return solutions([game])[game]


def _work(game: Game) -> int:
    return limits.RIVERS_IN_A_TURN if game.is_turn else 1


def _within_limit(games: Iterable[Game]) -> list[Game]:
    found: dict[Game, None] = {}
    work = 0
    for game in games:
        work += 0 if game in found else _work(game)
        found[game] = None
        if work > limits.SOLVED_RIVERS:
            raise InputError(
                f"There is too much to solve. One job may have {limits.SOLVED_RIVERS:,} rivers or "
                f"{limits.SOLVED_RIVERS // limits.RIVERS_IN_A_TURN:,} turns, and each size of each "
                "spot counts as one. Give fewer spots, pots or sizes, or split the list."
            )
    return list(found)


def _solved(games: list[Game]) -> Iterator[Solution]:
    cores = min(os.cpu_count() or 1, _MOST_CORES, len(games))
    if cores == 1 or sum(map(_work, games)) <= _WORK_FOR_ONE_CORE:
        return map(solve, games)
    from joblib import Parallel, delayed  # its processes do not run the caller's script again

    with _ignoring_ctrl_c():
        solved: Iterator[Solution] = Parallel(cores, return_as="generator")(
            map(delayed(solve), games)
        )
    return solved


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """Processes started meanwhile ignore it for good. This one stops them, without tracebacks."""
    usual = signal.getsignal(signal.SIGINT)
    if usual is None or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _warn_if_rough(games: list[Game]) -> None:
    gaps = [gap for g in games if (gap := _SOLVED[g].exploitability) > precision_for(g)]
    if gaps:
        warn(
            f"No exact equilibrium was found in {how_many(len(gaps), 'game')}. A best response "
            f"still gains up to {max(gaps):.2%} of the pot there, so close hands may be wrong."
        )
