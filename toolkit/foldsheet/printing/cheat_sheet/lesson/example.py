"""One of a coach's examples: the hand and what is said of it, its verdict, and its sums."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from foldsheet.charts.counted.range import class_listing
from foldsheet.charts.counted.range_notes import who_calls
from foldsheet.charts.counted.range_spots import RangeSpot
from foldsheet.formula.arrays import Figures
from foldsheet.formula.expression import Name
from foldsheet.phrasing import abridged, capitalised, uncapitalised
from foldsheet.poker import calling, entries, equity_and_fold, ev, other_seat
from foldsheet.poker.cards.card import card_text
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.printing.cheat_sheet.counted import listing_table
from foldsheet.printing.cheat_sheet.example import sum_blocks
from foldsheet.printing.cheat_sheet.figures import Tile, Tiles
from foldsheet.printing.cheat_sheet.lesson.notes import Quoted
from foldsheet.printing.cheat_sheet.lesson.pictures import DealtCards, bet_plot, call_plot
from foldsheet.printing.cheat_sheet.lesson.prose import set_paragraphs
from foldsheet.printing.cheat_sheet.notes import notes_block
from foldsheet.printing.headlines import note_text
from foldsheet.printing.layout import (
    BODY,
    Block,
    Panel,
    Row,
    Stack,
    Text,
    TwoColumns,
    titled,
)
from foldsheet.study.lesson_examples import example_grid
from foldsheet.study.study import Study
from foldsheet.values.value import POT_SIZED, value_in
from foldsheet.wording import verdicts
from foldsheet.wording.assumptions import cautions, ground_rules
from foldsheet.wording.conditions import game_conditions
from foldsheet.wording.note import Note
from foldsheet.wording.ranges import spaced
from foldsheet.wording.situations import bet_faced, bet_made, has_equity, is_about_a_call
from foldsheet.wording.worked_sums import WorkedSums

_VERDICT = replace(BODY, size=15, leading=1.15, strong=True, role="verdict-line")
_SHARES = (1, 1, 1.05)
_SIZES = ((13, 10), (12, 9), (11, 9), (10, 8.5))  # of the coach's words, and of cautions
_LONGEST_RANGE = 260


class WorkedExample:
    def __init__(self, study: Study, number: int) -> None:
        example = study.lesson.examples[number - 1]
        self.number, self.say = number, example.say
        self.grid = grid = example_grid(study, example, number)
        self.notation, self.cards = grid.notation, grid.study.showdown
        is_river = self.cards is not None and len(self.cards.board) == 5
        row = next(grid.chunks()).spot(0)
        self.spot = Figures({**row.given, verdicts.is_river.name: is_river})
        self.working = WorkedSums(self.spot, self.notation)
        self.is_a_call = is_about_a_call(grid, self.spot)
        self.has_hand = has_equity(grid)

    @property
    def situation(self) -> str:
        return uncapitalised((bet_faced if self.is_a_call else bet_made)(self.spot, self.notation))

    @property
    def rules(self) -> str:
        return " ".join(ground_rules(self.spot.given, self._worked))

    def arrangements(self, *, with_words: bool = True) -> Iterator[Block]:
        """Three columns, the roomiest first: the hand, the verdict and the sums."""
        verdict, sums = self._verdict(), self._sums()
        table, plot = self._their_hands(), self._plot()
        pictures = [[*table, plot], table] if table else [[plot]]
        for size, note_size in _SIZES:
            hand = self._hand(self.say * with_words, size)
            notes = [notes_block(said, note_size) for said in [self._cautions] if said]
            for below, notes_go_left in product(pictures, (False, True)):
                left = [hand, *notes * notes_go_left]
                right = [sums, *notes * (not notes_go_left)]
                stacks = [Stack(each, gap=12, give=6) for each in (left, [verdict, *below], right)]
                yield Row(stacks, _SHARES)

    def halves(self) -> list[Block]:
        """For an example whose sums need a page of their own. The coach's words are left out."""
        left = Stack([self._hand("", BODY.size), notes_block(self._cautions, 9)])
        return [Row([left, Stack([self._verdict(), *self._their_hands()])]), self._sums()]

    def _hand(self, say: str, size: float) -> Block:
        blocks: list[Block] = []
        if cards := self.cards:
            hand = list(map(card_text, cards.hand)) or list(filter(None, [cards.cards.hand]))
            board = list(map(card_text, cards.board))
            blocks += [DealtCards(hand, board)] if hand or board else []
        style = replace(BODY, size=max(BODY.size, size - 2))
        blocks.append(Stack([note_text(each, style) for each in self._reads()], gap=2))
        if say:
            blocks.append(Quoted(Stack(set_paragraphs(say, size), gap=0)))
        return Stack(blocks, gap=9)

    def _reads(self) -> Iterator[Note]:
        spot, cards = self.spot, self.cards
        unsaid = ["street", *["invested"] * self.is_a_call]
        if game := game_conditions(spot.given, self.notation, unsaid):
            yield Note("The game", f"{', '.join(game)}.")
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
        else:
            yield Note("Your hand", "none is given, so this is the price for your whole range.")
        if not self.is_a_call and spot[equity_and_fold.knows_check_equity]:
            lead = f"Your equity if you {self.working.words.check}"
            yield Note(lead, f"{self._share(equity_and_fold.check_equity)}.")

    def _verdict(self) -> Block:
        calling_answer = verdicts.CALLING if self.has_hand else verdicts.DEFENDING
        answer = calling_answer if self.is_a_call else verdicts.BETTING
        tiles = [Tile(label, self._said(each), "ink") for each, label in answer.figures.items()]
        style = replace(_VERDICT, tone=self._said(answer.tone))
        verdict = Text(capitalised(self._said(answer.verdict)), style)
        return Panel(Stack([verdict, Tiles(tiles), Text(self._said(answer.reasons))], gap=6), 10)

    def _their_hands(self) -> list[Block]:
        if not self.spot[entries.cards]:
            return []
        listing = class_listing(self._range_spot)
        unwanted = ("Share", *["Calls"] * self.is_a_call)
        columns = [each for each in listing.columns if each.label not in unwanted]
        table = listing_table(replace(listing, columns=columns), self.notation)
        return [titled("What can they have?", listing.caption, replace(table, pitch=(1.45, 2.2)))]

    def _plot(self) -> Block:
        if self.is_a_call:
            plot = call_plot(self.working, has_hand=self.has_hand)
            return titled("What if your equity is different?", "", plot)
        return titled("What if they fold more, or less?", "", bet_plot(self.working))

    def _sums(self) -> Block:
        sums = sum_blocks(self.working.steps(*self._worked), self._worked, self.working.words.label)
        return titled("The sums", "", TwoColumns(sums, gap=4, give=14))

    @property
    def _cautions(self) -> list[Note]:
        return cautions(self.spot.given, self._worked)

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
