"""Every chart, declared once. Pages, sheets and terminal tables are all made from these."""

from dataclasses import dataclass, replace

from foldsheet.analysis.charts.counted.declarations import COUNTED_CHARTS
from foldsheet.analysis.wording.notes import Note
from foldsheet.analysis.wording.vocabulary import BET, RAISE, Vocabulary
from foldsheet.base.errors import SpellingError
from foldsheet.base.options import ALL, Names, choice, names_given
from foldsheet.formula.expression import Expression
from foldsheet.poker import bet, draws, entries, equity_and_fold, ev, facing, multiway, streets
from foldsheet.poker.quantity import Quantity
from foldsheet.study.values.value import (
    BET_SIZES,
    EQUITIES,
    RAISE_SIZES,
    Value,
    as_values,
    percents,
)


@dataclass(frozen=True)
class Axis:
    slot: str
    label: str
    standard: tuple[Value, ...]  # used when the user gave no values
    plain: tuple[Value, ...] = ()  # always comes first, for comparison
    only: Quantity | None = None  # the user's values count only if they were given this way
    borrows_bets: bool = False  # without values of its own, it takes the user's bet sizes


@dataclass(frozen=True)
class Curves:
    """A plot along one axis: a line for each figure, or for a few values of the other axis."""

    title: str
    shows: tuple[Quantity, ...]
    along: Quantity = entries.bet_share  # the entry that runs from left to right
    position: Expression = bet.size  # where a cell lies along it, however it was given
    above_plain: bool = False  # shows only what each column adds to the first
    otherwise: "Curves | None" = None  # for when no cell has such a position


@dataclass(frozen=True)
class Chart:
    name: str
    sheet: str  # the name of its sheet in a workbook, which later releases must keep
    topic: str  # the situation; charts of one topic may share a page
    subject: str
    question: str
    hint: str  # how to read it
    rows: Axis
    columns: Axis | None
    shows: tuple[Quantity, ...]
    worked: tuple[Quantity, ...]  # the sums of its worked example
    notes: tuple[Note, ...] = ()
    caveat: str = ""  # must stand beside the figures wherever they are shown
    has_ev_line: bool = False
    has_outcomes: bool = False  # its worked example opens with the bet's three outcomes
    headings: tuple[tuple[Quantity, str], ...] = ()  # on paper, in place of a figure's label
    not_on_sheet: tuple[Quantity, ...] = ()  # on a sheet, each would take a block of its own
    bar: Quantity | None = None  # a share that is also drawn
    curves: Curves | None = None
    ignores: tuple[str, ...] = ()  # inputs that would override one of its axes
    words: Vocabulary = BET

    def heading(self, quantity: Quantity) -> str:
        return dict(self.headings).get(quantity) or self.words.label(quantity)

    @property
    def axes(self) -> tuple[Axis, ...]:
        return (self.rows, self.columns) if self.columns else (self.rows,)


ALL_IN_CHART = "all-in"  # its axes are made in all_ins.py
SIZES = Axis("bet", "Bet size", BET_SIZES)


_FOLDS = Axis("fold", "How often they fold", percents(entries.fold_given, 20, 60, 5))
USUAL_OUTS = as_values(entries.outs, 2, 4, 6, 8, 9, 12, 15)
_THEIR_SIZES = as_values(entries.facing_share, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 3 / 4, 1, 1.5)
_PRICES = (bet.bluff_fold, bet.call_equity)

_WHOSE_PRICES = (
    (bet.bluff_fold, "Folds your bluff needs"),
    (bet.call_equity, "Equity their call needs"),
)
_OF_A_CALL = (facing.facing_call_equity, facing.facing_call_ev, facing.facing_verdict)
_OF_OUTS = (draws.next_card, draws.rule_of_two, draws.two_cards, draws.rule_of_four)
_TO_THE_RIVER = (draws.by_the_river, draws.rule_of_thumb)
_SEATS = Note("Seats", f"the sums are the raiser's, so “{entries.facing.word}” is yours.")


def _declared(words: Vocabulary) -> tuple[Chart, ...]:
    return (
        Chart(
            name="mdf",
            sheet="MDF",
            topic=f"Facing a {words.bet}",
            subject="minimum defence",
            question="How much of your range must continue?",
            hint="Defend less than this and a bluff with any two cards makes money.",
            rows=SIZES,
            columns=None,
            shows=(bet.bet, bet.mdf, *_PRICES, bet.pot_odds, bet.value_per_bluff),
            worked=(bet.mdf, *_PRICES),
            notes=(
                *([_SEATS] if words is RAISE else []),
                Note("A baseline", "MDF guards only against pure bluffs."),
                Note("They seldom bluff", "fold more. Against draws, defend more."),
                Note("Continuing", "a raise counts, as well as a call."),
                Note("Range or hand", "MDF concerns your whole range, pot odds the hand you hold."),
            ),
            headings=((bet.mdf, "Defend (MDF)"), (bet.bluff_fold, "Fold at most")),
            bar=bet.mdf,
            curves=Curves(f"What does a bigger {words.bet} change?", (bet.mdf, *_PRICES)),
        ),
        Chart(
            name="fold-equity",
            sheet="Fold equity",
            topic=f"Making a {words.bet}",
            subject="fold equity",
            question="How often must they fold?",
            hint=f"“none”: the {words.bet} does not lose even if it is always called.",
            rows=SIZES,
            columns=Axis("equity", "Your equity when called", EQUITIES),
            shows=(ev.breakeven_fold,),
            worked=(ev.breakeven_fold,),
            notes=(
                Note(
                    "Profit is not best",
                    f"a {words.bet} that breaks even can be worse than a {words.check}.",
                ),
            ),
            has_outcomes=True,
            curves=Curves("What does equity buy you?", (ev.breakeven_fold,)),
        ),
        Chart(
            name="equity-needed",
            sheet="Equity needed",
            topic=f"Making a {words.bet}",
            subject="equity needed",
            question="How much equity do you need?",
            hint=f"“none”: the folds alone pay for the {words.bet}.",
            rows=SIZES,
            columns=_FOLDS,
            shows=(ev.required_equity,),
            worked=(ev.required_equity,),
            has_outcomes=True,
            curves=Curves("What do folds buy you?", (ev.required_equity,)),
        ),
        Chart(
            name="ev",
            sheet="EV",
            topic=f"Making a {words.bet}",
            subject="expected value",
            question=f"What is the {words.bet} worth?",
            hint=f"Against giving up. The {words.bet} is right only where "
            f"it also beats a {words.check}.",
            rows=SIZES,
            columns=_FOLDS,
            shows=(ev.ev, ev.check_ev),
            worked=(ev.called_ev, ev.ev),
            notes=(
                Note(
                    "Comparing sizes",
                    f"real folds rise, and equity falls, as the {words.bet} grows.",
                ),
            ),
            has_ev_line=True,
            has_outcomes=True,
        ),
        Chart(
            name="raises",
            sheet="Raises",
            topic="Raising",
            subject="risk and price",
            question="What does a raise need, and what price does it lay?",
            hint="You raise, with no equity if you are called.",
            rows=Axis("facing", "Their bet", _THEIR_SIZES),
            columns=Axis("bet", "Your raise", RAISE_SIZES),
            shows=_PRICES,
            worked=_PRICES,
            headings=_WHOSE_PRICES,
            notes=(
                Note("The two sides differ", "you risk all you add, but their bet is already in."),
            ),
            curves=Curves(
                "How does their bet move it?",
                (bet.bluff_fold,),
                entries.facing_share,
                entries.facing / entries.pot,
                otherwise=Curves("What does a bigger raise change?", _PRICES),
            ),
        ),
        Chart(
            name="rake",
            sheet="Rake",
            topic="Paying rake",
            subject="the price after the house",
            question="What does rake change?",
            hint="You bet, and they call or fold. The first column has no rake.",
            rows=SIZES,
            columns=Axis(
                "rake",
                "Rake",
                as_values(entries.rake, 0.025, 0.05, 0.075, 0.1),
                as_values(entries.rake, 0),
            ),
            shows=_PRICES,
            worked=_PRICES,
            headings=_WHOSE_PRICES,
            notes=(Note("Both sides pay", "a bluff needs more folds, and a call more equity."),),
            curves=Curves("What does it add to a call?", (bet.call_equity,), above_plain=True),
        ),
        Chart(
            name="bubble",
            sheet="Bubble",
            topic="On the bubble",
            subject="when a loss costs more",
            question="What does the bubble change?",
            hint="You bet, and they call or fold. A factor of 1 values all chips alike.",
            rows=SIZES,
            columns=Axis(
                "bubble",
                "Bubble factor",
                as_values(entries.bubble, 1.2, 1.5, 2, 3),
                as_values(entries.bubble, 1),
            ),
            shows=_PRICES,
            worked=_PRICES,
            headings=_WHOSE_PRICES,
            notes=(
                Note("Their factor", "unless it is given, it is taken to be the same as yours."),
            ),
            curves=Curves("What does a bluff need?", (bet.bluff_fold,)),
        ),
        Chart(
            name="draws",
            sheet="Draws",
            topic="Holding a draw",
            subject="outs and implied odds",
            question="Should a draw bet, and can it call?",
            hint="Folds needed are for betting the draw. The amount to win later is for calling.",
            rows=Axis("equity", "Outs", USUAL_OUTS, only=entries.outs),
            columns=SIZES,
            shows=(
                draws.draw,
                equity_and_fold.equity,
                ev.breakeven_fold,
                draws.implied,
                draws.implied_reach,
            ),
            worked=(equity_and_fold.equity, ev.breakeven_fold, draws.implied),
            notes=(
                Note("Calling", "a call that is not all-in buys one card, so that sum counts one."),
            ),
            curves=Curves("What do outs buy you?", (ev.breakeven_fold,)),
        ),
        Chart(
            name="calls",
            sheet="Calls",
            topic="Calling a bet",
            subject="pot odds and outs",
            question="Call or fold?",
            hint="Each figure is what a call gains against folding, with nothing won later.",
            rows=Axis("facing", "Their bet", _THEIR_SIZES, borrows_bets=True),
            columns=Axis("equity", "Your hand", USUAL_OUTS),
            shows=(
                *_OF_A_CALL,
                facing.facing_implied,
                facing.facing_implied_reach,
                *_OF_OUTS,
            ),
            worked=(facing.facing_call_equity, facing.facing_call_ev, facing.facing_implied),
            notes=(Note("One card", "a call buys the next card only, unless it is all-in."),),
            headings=((facing.facing_call_equity, "Equity needed"),),
            not_on_sheet=_OF_OUTS,
            curves=Curves(
                "What does a bigger bet change?",
                (facing.facing_mdf, facing.facing_call_equity),
                entries.facing_share,
                entries.facing / entries.pot,
            ),
            ignores=("check_equity",),
        ),
        Chart(
            name=ALL_IN_CHART,
            sheet="All-in",
            topic="Calling an all-in",
            subject="price and equity",
            question="Do you have the price to call?",
            hint="Each figure is what a call gains against folding.",
            rows=Axis("facing", "Their all-in", (), only=entries.facing_all_in),
            columns=Axis("equity", "Your hand", ()),
            shows=(*_OF_A_CALL, *_TO_THE_RIVER),
            worked=(facing.facing_call_equity, facing.facing_call_ev),
            notes=(
                Note("Your equity", "it is against all the hands that go all-in, to the river."),
                Note("Other sizes", "a larger all-in usually comes from a stronger range."),
            ),
            headings=((facing.facing_call_equity, "Equity needed"),),
            not_on_sheet=(facing.facing_verdict, *_TO_THE_RIVER),
        ),
        Chart(
            name="streets",
            sheet="Streets",
            topic="Planning streets",
            subject="geometric sizes",
            question="Which size is all-in on the last street?",
            hint="Bet this share of the pot on every street that is left.",
            rows=Axis(
                "spr", "Stack-to-pot ratio", as_values(streets.spr, 1, 1.5, 2, 3, 4, 6, 8, 13, 20)
            ),
            columns=Axis("streets", "Streets left", as_values(entries.streets, 1, 2, 3)),
            shows=(streets.geometric_size, streets.value_share),
            worked=(streets.geometric_size, streets.value_share),
            notes=(
                Note("A polarised range", "value bets always win, and bluffs never do."),
                Note("Earlier streets", "more of them leave room for more bluffs now."),
            ),
            curves=Curves(
                "How much must be value?", (streets.value_share,), streets.spr, streets.spr
            ),
        ),
        Chart(
            name="multiway",
            sheet="Multiway",
            topic="Multiway pots",
            subject="a shared defence",
            question="How much must each of several players defend?",
            hint="With more defenders, each may defend less than heads-up.",
            rows=SIZES,
            columns=Axis("defenders", "Defenders", as_values(entries.defenders, 1, 2, 3, 4, 5)),
            shows=(
                bet.bluff_fold,
                multiway.each_defends,
                multiway.all_fold,
                multiway.all_fold_min,
                multiway.all_fold_max,
            ),
            worked=(bet.bluff_fold, multiway.each_folds, multiway.each_defends, multiway.all_fold),
            notes=(
                Note("What is exact", "all of them together must fold as often as a bluff needs."),
                Note("All fold", "how often a bluff works, if each folds as often as you expect."),
            ),
            caveat=(
                "For pure bluffs only. “Each defends” and “All fold” assume equal, independent "
                "defenders, which real ones are not. “At least” and “at most” hold regardless."
            ),
            curves=Curves("How is the defence shared?", (multiway.each_defends,)),
        ),
    )


CHARTS = {chart.name: chart for chart in _declared(BET)}
_FOR_RAISES = {chart.name: replace(chart, words=RAISE) for chart in _declared(RAISE)}
CHART_NAMES = (*CHARTS, *COUNTED_CHARTS)
DEFAULT_CHARTS = ("mdf", "fold-equity", "equity-needed", "ev")


def for_raises(chart: Chart) -> Chart:
    """The same chart in the words of a raise, where there is no bet to make and no check."""
    return _FOR_RAISES.get(chart.name, chart)


def chart_names(given: Names) -> tuple[str, ...]:
    """`all` names every chart of formulas, which brings the counted ones that suit the study."""
    names = [choice(name, (*CHART_NAMES, ALL)) for name in names_given(given)]
    if not names:
        raise SpellingError(f"No chart is named. Choose from {', '.join(CHART_NAMES)}, or all.")
    every = CHARTS if ALL in names else ()
    return tuple(name for name in dict.fromkeys([*every, *names]) if name != ALL)
