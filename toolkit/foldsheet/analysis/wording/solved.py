"""What documents say of one solved game: your hand's play, your range's, and their defence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from foldsheet.analysis.wording.ranges import combinations_text, count_text
from foldsheet.base.phrasing import capitalised, listed
from foldsheet.formula.arrays import Figures
from foldsheet.poker import bet, entries, facing
from foldsheet.poker.cards.equity import equities
from foldsheet.poker.cards.hands import Flags, Floats
from foldsheet.poker.cards.showdown import Showdown, every_hand, showdown_in
from foldsheet.poker.cards.strength import FULL_BOARD
from foldsheet.poker.quantity import Unit
from foldsheet.poker.solved import NEAR_TIE, game_of
from foldsheet.poker.solver.game import BET, CALL, CHECK, FOLD, RAISE
from foldsheet.poker.solver.solution import Solution, solution_of
from foldsheet.study.values.notation import Notation, whole_percent

DOING = {CHECK: "checking", BET: "betting", FOLD: "folding", CALL: "calling", RAISE: "raising"}
_PART_OF_A_MIX = 0.05  # a rarer move is only what is left of the solver's search


def the_game(cards: Showdown, solutions: Sequence[Solution]) -> str:
    """The moves that the solver allowed, at some sizes of one spot."""
    has_raises = any(RAISE in {*each.moves, *each.answers} for each in solutions)
    if FOLD in solutions[0].moves:
        moves = "You fold, call or raise, and nobody raises again." * has_raises
        moves = moves or "You fold or call."
    elif cards.acts_first:
        raising = " or raise to three times it" * has_raises
        moves = f"You act first, and either of you may bet this size{raising}."
    else:
        raising = ", and may raise your bet to three times its size" * has_raises
        moves = f"They have checked to you{raising}."
    if len(cards.board) == FULL_BOARD:
        return moves
    order = "first" if cards.acts_first else "last"
    return f"{moves} On the river you act {order}, and either may bet ¾ pot if they have chips."


@dataclass(frozen=True, eq=False)
class SolvedSpot:
    spot: Figures  # one row, as single numbers
    notation: Notation
    solution: Solution

    @classmethod
    def of(cls, spot: Figures, notation: Notation) -> "SolvedSpot | None":
        game = game_of(spot)
        return game and cls(spot, notation, solution_of(game))

    @cached_property
    def cards(self) -> Showdown:
        return showdown_in(str(self.spot[entries.cards]))

    @property
    def faces_bet(self) -> bool:
        return FOLD in self.solution.moves

    @property
    def game(self) -> str:
        return the_game(self.cards, [self.solution])

    # Your hand.

    @cached_property
    def hand_evs(self) -> dict[str, float]:
        return self._of_hand(dict(self.solution.evs))

    @cached_property
    def hand_moves(self) -> dict[str, float]:
        """How often the hand makes each move that is part of its play, the commonest first."""
        shares = self._of_hand(dict(self.solution.moves))
        in_order = sorted(shares, key=shares.__getitem__, reverse=True)
        return {move: shares[move] for move in in_order if shares[move] >= _PART_OF_A_MIX}

    @property
    def margin(self) -> float:
        """How far the hand's best move is ahead of its next, in pots."""
        *_, second, best = sorted(self.hand_evs.values())
        return (best - second) / self.solution.pot

    @property
    def verdict(self) -> str:
        first, *others = self.hand_moves
        if others:
            shares = (f"{move} {whole_percent(share)}" for move, share in self.hand_moves.items())
            return f"a mix: {', '.join(shares)}"
        return first if self.margin > NEAR_TIE else f"{first}, but it is close"

    @property
    def reasons(self) -> str:
        made = [f"{self._doing(move)} makes {self._gain(ev)}" for move, ev in self.hand_evs.items()]
        return " ".join([f"{capitalised(listed(made[self.faces_bet :]))}.", *self.doubts])

    @property
    def doubts(self) -> list[str]:
        said, move = [], self.solution.bet
        if not self.solution.weights[self.cards.our_hands].any():
            said.append("The hand is not in your range, so they do not expect it.")
        if move in self.hand_evs and not self.solution.is_bet:
            said.append(f"Your range never {move}s this size, so the figure for a {move} is rough.")
        return said

    # Your range.

    @cached_property
    def for_value(self) -> Flags:
        """The hands that are ahead of their range, or of the part of it that continues."""
        cards, mine = self.cards, np.flatnonzero(self.solution.weights)
        ahead = np.zeros(len(self.solution.weights), dtype=bool)
        for theirs in (cards.their_weights, cards.their_weights * self.solution.continuing):
            ahead[mine] |= (
                equities(mine, every_hand(cards.their_hands, theirs), cards.board) >= 0.499
            )
        return ahead

    @cached_property
    def plays(self) -> dict[str, Floats]:
        """The combinations of each of your hands that make each play, the strongest play first."""
        solution = self.solution
        moves = {move: solution.weights * shares for move, shares in solution.moves.items()}
        bets = moves.pop(solution.bet, None)
        ways = (
            {}
            if bets is None
            else {"value": bets * self.for_value, "bluff": bets * ~self.for_value}
        )
        return ways | dict(reversed(moves.items()))

    @property
    def bluff_share(self) -> float:
        value, bluffs = (self.plays[each].sum() for each in ("value", "bluff"))
        return float(bluffs / (value + bluffs)) if self.solution.is_bet else np.nan

    @property
    def range_play(self) -> str:
        solution, held = self.solution, combinations_text(self.solution.weights.sum())
        if self.faces_bet:
            shares = [f"{whole_percent(solution.range_share(m))} {m}" for m in solution.moves]
            mdf = whole_percent(self.spot.number(facing.facing_mdf))
            defended = whole_percent(1 - solution.range_share(FOLD))
            return (
                f"Of your {held}, {listed(shares)}. So you defend {defended}, where MDF says {mdf}."
            )
        if not solution.is_bet:
            return f"At this size, all of your {held} check."
        return f"Of your {held}, {whole_percent(solution.range_share(BET))} bet."

    @property
    def bluffing(self) -> str:
        if not self.solution.is_bet:
            return ""
        value, bluffs = (count_text(self.plays[each].sum()) for each in ("value", "bluff"))
        textbook = "for a river " * (len(self.cards.board) < FULL_BOARD)
        return (
            f"That is {value} {self.solution.bet}s for value and {bluffs} as bluffs, so "
            f"{whole_percent(self.bluff_share)} are bluffs. The textbook share {textbook}is "
            f"{whole_percent(self.spot.number(bet.bluff_share))}."
        )

    # Their range.

    @property
    def defence(self) -> str:
        solution = self.solution
        if not solution.is_bet:
            return ""
        defended, raised = 1 - solution.their_share(FOLD), solution.their_share(RAISE)
        said = f"They defend {whole_percent(defended)} of their range"
        said += f" ({whole_percent(raised)} by raising)" * (raised >= 0.005)
        return f"{said}, where MDF says {whole_percent(self.spot.number(bet.mdf))}."

    def _of_hand(self, by_move: dict[str, Floats]) -> dict[str, float]:
        return {move: self.solution.mean(by_move, move, self.cards.our_hands) for move in by_move}

    def _doing(self, move: str) -> str:
        to = f" to {self.notation.amount(self.spot.number(bet.matched))}" if move == RAISE else ""
        return DOING[move] + to

    def _gain(self, amount: float) -> str:
        return self.notation.phrase(amount, Unit.GAIN)
