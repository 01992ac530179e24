"""One of a coach's examples: the hand and what is said of it, its verdict, and its sums."""

from collections.abc import Iterator
from dataclasses import replace

from foldsheet.charts.counted.range import class_listing
from foldsheet.charts.counted.range_notes import who_calls
from foldsheet.charts.counted.range_spots import RangeSpot
from foldsheet.charts.game import game_conditions
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import Name
from foldsheet.phrasing import abridged, capitalised
from foldsheet.poker import calling, entries, equity_and_fold, ev, other_seat
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.printing.cheat_sheet.counted import listing_table
from foldsheet.printing.cheat_sheet.example import sum_blocks
from foldsheet.printing.cheat_sheet.figures import Tile, Tiles
from foldsheet.printing.cheat_sheet.notes import note_text
from foldsheet.printing.layout import (
    BODY,
    HEADING,
    HINT,
    Block,
    Columns,
    Panel,
    Row,
    Run,
    Stack,
    Text,
)
from foldsheet.printing.layout.playing_cards import PlayingCards
from foldsheet.printing.lesson.notes import Quoted
from foldsheet.printing.lesson.prose import set_paragraphs
from foldsheet.study.lesson_examples import example_grid
from foldsheet.study.study import Study
from foldsheet.values.value import POT_SIZED, value_in
from foldsheet.wording import verdicts
from foldsheet.wording.assumptions import card_text, cautions, ground_rules
from foldsheet.wording.note import Note
from foldsheet.wording.ranges import spaced
from foldsheet.wording.situations import bet_faced, bet_made, has_equity, is_about_a_call
from foldsheet.wording.vocabulary import vocabulary_of
from foldsheet.wording.worked_sums import WorkedSums

_TITLE = replace(HEADING, size=15)
_VERDICT = replace(BODY, size=13, leading=1.15, strong=True, role="verdict-line")
_SUBHEADING = replace(HEADING, size=11, tag="p")
_CAUTION = replace(HINT, size=8.5, leading=1.25)
_SHARES = (1.05, 1, 1.1)  # of the hand, the verdict and the sums
_SAY_SIZE, _LONGEST_RANGE = 11, 260


class WorkedExample:
    def __init__(self, study: Study, number: int) -> None:
        example = study.lesson.examples[number - 1]
        self.number, self.say = number, example.say
        self.grid = grid = example_grid(study, example, number)
        self.notation, self.cards = grid.notation, grid.study.showdown
        is_river = self.cards is not None and len(self.cards.board) == 5
        row = next(grid.chunks()).spot(0)
        self.spot = Figures({**row.given, verdicts.is_river.name: is_river})
        self.is_a_call = is_about_a_call(grid, self.spot)
        self.has_hand = has_equity(grid)

    @property
    def rules(self) -> list[str]:
        return ground_rules(self.spot.given, self._worked)

    def block(self, *, with_words: bool = True) -> Block:
        hand = self._hand(self.say * with_words)
        return self._titled(Row([hand, self._verdict(), self._sums()], _SHARES))

    def halves(self) -> list[Block]:
        """For an example whose sums need a page of their own. The coach's words are left out."""
        return [self._titled(Row([self._hand(""), self._verdict()])), self._sums()]

    def _titled(self, body: Block) -> Block:
        situation = (bet_faced if self.is_a_call else bet_made)(self.spot, self.notation)
        title = Text([f"Example {self.number}", Run(f" · {situation}", tone="ink")], _TITLE)
        unsaid = ["street", *["invested"] * self.is_a_call]
        game = ", ".join(game_conditions(self.spot.given, self.notation, unsaid))
        return Stack([Stack([title, Text(capitalised(game), HINT)], gap=0), body], gap=7)

    def _hand(self, say: str) -> Block:
        blocks: list[Block] = []
        if cards := self.cards:
            hand = list(map(card_text, cards.hand)) or list(filter(None, [cards.cards.hand]))
            blocks.append(PlayingCards(hand, list(map(card_text, cards.board))))
        blocks.append(Stack([note_text(each, BODY) for each in self._reads()], gap=2))
        if say:
            blocks.append(Quoted(Stack(set_paragraphs(say, _SAY_SIZE), gap=0)))
        notes = cautions(self.spot.given, self._worked)
        blocks.append(Stack([note_text(each, _CAUTION) for each in notes], gap=1))
        return Stack(blocks, gap=8)

    def _reads(self) -> Iterator[Note]:
        spot, cards = self.spot, self.cards
        if cards and cards.cards.their_range:
            yield Note("They hold", f"{abridged(spaced(cards.cards.their_range), _LONGEST_RANGE)}.")
            if not self.is_a_call:
                yield Note("Who calls", who_calls(self._range_spot))
        elif cards and cards.range:
            lead = "They hold" if self.is_a_call else "Who calls"
            yield Note(lead, f"{abridged(spaced(cards.range), _LONGEST_RANGE)}.")
        outs = ""
        if (given := value_in("equity", spot.given)) and given.entry == entries.outs:
            outs = f", from {self.notation.label(given)} on the {spot[entries.street]}"
        if not self.is_a_call:
            against = f" ({spot[entries.opponent]})" * bool(spot[entries.opponent])
            assumed = " (assumed)" * ("fold" in self.grid.assumed)
            yield Note("They fold", f"{self._share(equity_and_fold.fold)}{against}{assumed}.")
            yield Note("Your equity when called", f"{self._share(equity_and_fold.equity)}{outs}.")
        elif self.has_hand:
            yield Note("Your equity", f"{self._share(calling.calling_equity)}{outs}.")
        if not self.is_a_call and spot[equity_and_fold.knows_check_equity]:
            lead = f"Your equity if you {vocabulary_of(spot).check}"
            yield Note(lead, f"{self._share(equity_and_fold.check_equity)}.")

    def _verdict(self) -> Block:
        calling_answer = verdicts.CALLING if self.has_hand else verdicts.DEFENDING
        answer = calling_answer if self.is_a_call else verdicts.BETTING
        tiles = [Tile(label, self._said(each), "ink") for each, label in answer.figures.items()]
        style = replace(_VERDICT, tone=self._said(answer.tone))
        verdict = Text(capitalised(self._said(answer.verdict)), style)
        panel = Panel(Stack([verdict, Tiles(tiles), Text(self._said(answer.reasons))], gap=6), 10)
        return Stack([panel, *self._their_hands()], gap=8)

    def _their_hands(self) -> Iterator[Block]:
        if not self.spot[entries.cards]:
            return
        listing = class_listing(self._range_spot)
        unwanted = ("Share", *["Calls"] * self.is_a_call)
        columns = [each for each in listing.columns if each.label not in unwanted]
        table = listing_table(replace(listing, columns=columns), self.notation)
        yield Stack([replace(table, size=9, pitch=(1.45, 1.8)), Text(listing.caption, _CAUTION)], 2)

    def _sums(self) -> Block:
        working = WorkedSums(self.spot, self.notation)
        sums = sum_blocks(working.steps(*self._worked), self._worked, working.words.label)
        return Stack([Text("The sums", _SUBHEADING), Columns(sums, gap=4, give=5)], gap=3)

    @property
    def _worked(self) -> tuple[Quantity, ...]:
        if self.is_a_call:
            second = calling.facing_call_ev if self.has_hand else other_seat.facing_mdf
            return other_seat.facing_call_equity, second
        return ev.called_ev, ev.ev, *[ev.breakeven_fold] * bool(self.spot[ev.called_ev] < 0)

    @property
    def _range_spot(self) -> RangeSpot:
        size = None if self.is_a_call else value_in("bet", self.spot.given)
        return RangeSpot(self.spot, (size,) if size else POT_SIZED, self.notation)

    def _said(self, sentence: Name) -> str:
        return verdicts.said(sentence, self.spot, self.notation)

    def _share(self, quantity: Quantity) -> str:
        return self.notation.operand(self.spot[quantity], Unit.SHARE)
