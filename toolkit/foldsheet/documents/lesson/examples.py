"""One of a coach's examples: the hand and what is said of it, its verdict, and its sums."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from foldsheet.analysis.charts.counted.range import class_listing
from foldsheet.analysis.charts.counted.range_notes import range_notes, solved_assumed, who_calls
from foldsheet.analysis.charts.counted.range_spots import RangeSpot
from foldsheet.analysis.charts.counted.solved import my_classes, their_classes
from foldsheet.analysis.listing import Listing
from foldsheet.analysis.wording import verdicts
from foldsheet.analysis.wording.assumptions import cautions, game_conditions, ground_rules
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.ranges import spaced, told_range
from foldsheet.analysis.wording.situations import bet_faced, bet_made, has_equity, is_about_a_call
from foldsheet.analysis.wording.solved import DOING, SolvedSpot
from foldsheet.analysis.wording.worked_sums import WorkedSums
from foldsheet.base.phrasing import abridged, capitalised, uncapitalised
from foldsheet.documents.cheat_sheet.example import notes_block, sum_blocks
from foldsheet.documents.cheat_sheet.plots import call_plot, ev_plot
from foldsheet.documents.figures import Tile, Tiles, note_text
from foldsheet.documents.lesson.notes import (
    Preface,
    Quoted,
    example_heading,
    own_pages,
    set_paragraphs,
)
from foldsheet.documents.pictures import DealtCards
from foldsheet.documents.tables import listing_table
from foldsheet.formula.expression import Name
from foldsheet.poker import entries, equity_and_fold, ev, facing
from foldsheet.poker.cards.hands import card_text
from foldsheet.poker.quantity import Quantity, Unit
from foldsheet.poker.solved import NEAR_TIE
from foldsheet.poker.solver.game import FOLD
from foldsheet.render.frame import Frame, Page
from foldsheet.render.layout.blocks import Block, Panel, Row, Stack, TwoColumns
from foldsheet.render.layout.paging import paginate
from foldsheet.render.layout.plot import Plot, Ring
from foldsheet.render.layout.text import BODY, Text, titled
from foldsheet.study.examples import example_grid
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from foldsheet.study.values.value import POT_SIZED, value_in

PLOT_HEIGHTS = (110, 300)


def bet_plot(working: WorkedSums) -> Plot:
    spot = working.spot
    here = Ring(spot.number(equity_and_fold.fold), spot.number(ev.ev), "this bet")
    return ev_plot(working, PLOT_HEIGHTS, [here])


_VERDICT = replace(BODY, size=15, leading=1.15, strong=True, role="verdict-line")
_SHARES = (1, 1, 1.05)
_SIZES = ((13, 10), (12, 9), (11, 9), (10, 8.5))  # of the coach's words, and of cautions
_LONGEST_RANGE = 260


class WorkedExample:
    def __init__(self, grid: Grid, number: int, say: str) -> None:
        self.grid, self.number, self.say = grid, number, say
        self.notation, self.cards = grid.notation, grid.study.showdown
        self.spot = next(grid.chunks()).spot(0)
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
        pictures = self._pictures()
        for size, note_size in _SIZES:
            hand = self._hand(self.say * with_words, size)
            notes = [notes_block(self._cautions, note_size)] if self._cautions else []
            for below in pictures:
                for columns in self._columns(hand, verdict, below, sums, notes):
                    yield Row([Stack(each, gap=12, give=6) for each in columns], _SHARES)

    def _columns(
        self, hand: Block, verdict: Block, below: list[Block], sums: Block, notes: list[Block]
    ) -> Iterator[tuple[list[Block], ...]]:
        yield [hand], [verdict, *below], [sums, *notes]
        yield [hand, *notes], [verdict, *below], [sums]

    def halves(self) -> list[Block]:
        """For an example whose sums need a page of their own. The coach's words are left out."""
        left = Stack([self._hand("", BODY.size), notes_block(self._cautions, 9)])
        return [Row([left, Stack([self._verdict(), *self._pictures()[-1]])]), self._sums()]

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
            yield Note("They hold", f"{told_range(cards.cards.their_range, _LONGEST_RANGE)}.")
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
            yield Note("Your equity", f"{self._share(facing.calling_equity)}{outs}.")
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

    def _pictures(self) -> list[list[Block]]:
        """What may stand below the verdict, the fullest first."""
        table, plot = self._their_hands(), self._plot()
        return [[*table, plot], table] if table else [[plot]]

    def _their_hands(self) -> list[Block]:
        if not self.spot[entries.cards]:
            return []
        listing = class_listing(self._range_spot)
        unwanted = ("Share", *["Calls"] * bool(self.is_a_call or self.grid.solved_rows))
        columns = [each for each in listing.columns if each.label not in unwanted]
        table = listing_table(replace(listing, columns=columns), self.notation)
        return [titled("What can they have?", listing.caption, replace(table, pitch=(1.45, 2.2)))]

    def _plot(self) -> Block:
        if self.is_a_call:
            plot = call_plot(self.working, PLOT_HEIGHTS, has_hand=self.has_hand)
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
            second = facing.facing_call_ev if self.has_hand else facing.facing_mdf
            return facing.facing_call_equity, second
        return ev.called_ev, ev.ev, *[ev.breakeven_fold] * bool(self.spot[ev.called_ev] < 0)

    @property
    def _range_spot(self) -> RangeSpot:
        size = value_in("bet", self.spot.given)
        return RangeSpot(self.spot, (size,) if size else POT_SIZED, self.notation)

    def _said(self, sentence: Name) -> str:
        return verdicts.said(sentence, self.spot, self.notation)

    def _share(self, quantity: Quantity) -> str:
        return self.notation.operand(self.spot[quantity], Unit.SHARE)


class SolvedExample(WorkedExample):
    """In place of sums, it shows what each class of both ranges does."""

    @cached_property
    def _solved(self) -> SolvedSpot:
        solved = SolvedSpot.of(self.spot, self.notation)
        assert solved
        return solved

    @property
    def rules(self) -> str:
        return solved_assumed(self._range_spot)

    def _columns(
        self, hand: Block, verdict: Block, below: list[Block], sums: Block, notes: list[Block]
    ) -> Iterator[tuple[list[Block], ...]]:
        """Each range has a whole column, if the hand leaves room for the verdict."""
        yield [hand, verdict], below, [sums]
        yield from super()._columns(hand, verdict, below, sums, notes)

    def _reads(self) -> Iterator[Note]:
        return iter(range_notes(self._range_spot))

    def _verdict(self) -> Block:
        solved = self._solved
        if not solved.cards.cards.hand:
            made = self.notation.phrase(solved.solution.range_ev, Unit.GAIN)
            return Panel(Text(f"Your range makes {made}", _VERDICT), 10)
        tone = "ink" if solved.margin <= NEAR_TIE else "gain"
        verdict = Text(capitalised(solved.verdict), replace(_VERDICT, tone=tone))
        tiles = [
            Tile(f"EV of {DOING[move]}", self.notation.phrase(each, Unit.GAIN), "ink")
            for move, each in reversed(solved.hand_evs.items())
            if move != FOLD
        ]
        return Panel(Stack([verdict, Tiles(tiles), *map(Text, solved.doubts)], gap=6), 10)

    def _pictures(self) -> list[list[Block]]:
        solved = self._solved
        said = f"{solved.range_play} {solved.bluffing}"
        return [[self._table("What does your range do?", said, my_classes(solved))]]

    def _sums(self) -> Block:
        solved = self._solved
        if solved.faces_bet or not solved.defence:
            return self._their_hands()[0]
        return self._table("Who continues?", solved.defence, their_classes(solved))

    @property
    def _cautions(self) -> list[Note]:
        return []

    def _table(self, title: str, caption: str, listing: Listing) -> Block:
        table = listing_table(listing, self.notation)
        return titled(title, caption, replace(table, size=10, pitch=(1.3, 3.2)))


def worked_example(study: Study, number: int) -> WorkedExample:
    example = study.lesson.examples[number - 1]
    grid = example_grid(study, example, number)
    return (SolvedExample if grid.solved_rows else WorkedExample)(grid, number, example.say)


# The opening pages of a lesson: its introduction, and then a page for each example.


def example_pages(study: Study, introduction: Sequence[Note], frame: Frame) -> Iterator[Page]:
    for number in range(1, len(study.lesson.examples) + 1):
        example = worked_example(study, number)
        needed = min(each.height(frame.width) for each in example.arrangements())
        preface = Preface(introduction if number == 1 else (), frame, needed)
        yield from preface.before(_pages(example, frame, preface.room.height))


def _pages(example: WorkedExample, frame: Frame, height: float) -> Iterator[Page]:
    """Where the coach's words leave no room for the rest, they follow on pages of their own."""
    heading, situation, rules = example_heading(example.number), example.situation, example.rules
    for with_words in (True, False):
        arrangements = example.arrangements(with_words=with_words)
        if body := next((a for a in arrangements if a.height(frame.width) <= height), None):
            yield Page(heading, situation, body, rules)
            break
    else:
        bodies = paginate(example.halves(), frame.width, height)
        yield from (Page(heading, situation, half, rules) for half in bodies)
    if example.say and not with_words:
        yield from own_pages(Note(heading, example.say), frame)
