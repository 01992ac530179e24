"""How a bet compares with checking or calling, said no more firmly than the inputs allow.

Unless the equity of a check is known, the model values a check at the equity when called. The hands
that fold are usually the weaker ones, so a check is worth at least that. A bet that loses to even
this check is worse for sure, but one that wins does so only on a condition.
"""

from collections.abc import Iterator

from foldsheet.formula.arrays import Figures
from foldsheet.options import option
from foldsheet.poker import equity_and_fold, ev
from foldsheet.poker.other_seat import faces_bet
from foldsheet.poker.quantity import Unit
from foldsheet.values.notation import Notation
from foldsheet.wording import verdicts
from foldsheet.wording.vocabulary import vocabulary_of


class AgainstChecking:
    def __init__(self, spot: Figures, notation: Notation) -> None:
        self._spot, self._notation = spot, notation
        self._share = notation.share
        self._move = vocabulary_of(spot).bet
        self._faces_bet = bool(spot[faces_bet])
        self._is_known = bool(spot[verdicts.is_check_known])
        self._passive = spot.number(verdicts.passive_ev)
        self._gain = spot.number(verdicts.gain_over_passive)

    @property
    def play(self) -> str:
        """The best of the plays that put no more in than they must."""
        return str(self._spot[verdicts.passive_play])

    def proviso(self) -> str:
        """What a verdict that sounds good must go on to say."""
        return verdicts.said(verdicts.proviso, self._spot, self._notation)

    def sentences(self) -> Iterator[str]:
        if self._is_known or self._gain < 0:
            yield from self._flatly()
        else:
            yield from self._on_a_condition()

    def _flatly(self) -> Iterator[str]:
        at_least = "" if self._is_known or self.play == "folding" else "at least "
        by = self._notation.phrase(abs(self._gain), Unit.WORTH)
        outcome = f"{at_least}{by} {'better' if self._gain > 0 else 'worse'}"
        yield (
            f"{self.play.capitalize()} makes {at_least}"
            f"{self._notation.phrase(self._passive, Unit.GAIN)}, so the {self._move} is "
            f"{outcome if self._gain else 'no better and no worse'}."
        )
        if self._passive != self._spot[ev.check_ev]:
            return
        needed = self._spot.number(ev.fold_to_beat_check)
        if not needed > 0:
            yield f"It is at least as good as {self.play} even if they never fold."
        elif needed <= 1:
            yield f"To match {self.play} it needs {at_least}{self._share(needed)} folds."

    def _on_a_condition(self) -> Iterator[str]:
        noun = "call" if self._faces_bet else "check"
        to_match = self._spot.number(ev.check_equity_to_match)
        if not to_match <= 1:
            yield f"It beats a {noun}, even one that always wins."
            return
        if to_match <= 0:
            yield f"At best it matches a {noun}, and only one that never wins."
            return
        yield f"It beats a {noun} only if {self.play} wins less than {self._share(to_match)}."
        most = self._share(self._spot.number(ev.most_check_equity))
        if not self._spot[verdicts.is_in_doubt]:
            yield f"That holds: even if you beat every hand that folds, it wins only {most}."
            return
        yield (
            f"That depends on the hands that fold: it wins {most} if you beat them all, and "
            f"{self._share(self._spot.number(equity_and_fold.equity))} if they do as well against "
            f"you as those that call. Add {option('check_equity')} for a firm answer."
        )
