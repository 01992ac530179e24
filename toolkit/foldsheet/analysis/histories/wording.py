"""The words of the report on hands, which its pages and its workbook share."""

import datetime
from collections.abc import Iterator

from foldsheet.analysis.histories import rates
from foldsheet.analysis.histories.counting import CASH, PLAY_MONEY, TOURNAMENTS
from foldsheet.analysis.histories.hand import STREETS
from foldsheet.analysis.histories.leaks import (
    ALLOWANCE,
    FALSE_ALARMS,
    FEWEST_BETS,
    WORTH_WATCHING,
    Fault,
    Leak,
)
from foldsheet.analysis.histories.rates import Count
from foldsheet.analysis.histories.report import HandsReport
from foldsheet.analysis.wording.notes import Note
from foldsheet.base.phrasing import how_many, listed
from foldsheet.study.values.notation import Notation, rounded, whole_percent

NAME = "Measured folds and defence"
BIG_BLINDS = Notation("bb")
FOOTNOTE = (
    "First bets against one opponent, unless said otherwise. Intervals are 95% Wilson intervals. "
    "No rake. Chips valued as money."
)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
_FAULTS = {
    Fault.OVER_FOLDS: "Folding too much",
    Fault.OVER_CALLS: "Calling too much",
    Fault.OVER_BLUFFS: "Bluffing too much",
    Fault.UNDER_BLUFFS: "Bluffing too little",
    Fault.LOSING_CALLS: "Losing calls",
}
_ADVICE = {
    Fault.OVER_FOLDS: "Continue with the best of the hands that you now fold.",
    Fault.OVER_CALLS: "Fold your weakest bluff-catchers.",
    Fault.OVER_BLUFFS: "Give up with more of your missed hands.",
    Fault.UNDER_BLUFFS: "Bet more of the hands that cannot win a showdown.",
    Fault.LOSING_CALLS: "Fold more of the hands that beat only a bluff.",
}
_POOL_HABITS = {
    Fault.OVER_FOLDS: ("folds too much", "Bluff more there with hands that cannot win a showdown."),
    Fault.OVER_CALLS: ("calls too much", "Bluff less there, and bet thinner for value."),
    Fault.OVER_BLUFFS: ("bluffs too much", "Call there with more of your bluff-catchers."),
    Fault.UNDER_BLUFFS: ("bluffs too little", "Fold the hands that beat only a bluff."),
}
LINE_MEANINGS = {
    "c-bet": "a flop bet by the preflop raiser",
    "barrel": "another bet by the last street's aggressor",
    "donk": "a bet into the last street's aggressor, before they act",
    "stab": "a bet once the last street's aggressor has checked",
    "delayed": "the aggressor's bet after a street was checked through",
    "probe": "a bet against the aggressor after a street was checked through",
    "lead": "a bet with no aggressor in the hand, as in a limped pot",
}
_GAMES = {CASH: "cash games", TOURNAMENTS: "tournaments", PLAY_MONEY: "play money"}
_MOST_STAKES = 5


def interval(low: float, high: float) -> str:
    return f"{rounded(100 * low, 0)}–{whole_percent(high)}"


def day_name(date: str) -> str:
    day = datetime.date.fromisoformat(date)
    return f"{day.day} {_MONTHS.split()[day.month - 1]} {day.year}"


def scope(report: HandsReport) -> str:
    """Such as "GGPoker · cash games, big blinds of 0.05 and 0.10 · 8 Aug 2025 to 16 Aug 2025"."""
    rooms = listed(sorted({played.room for played in report.hands}))
    blinds = sorted({played.big_blind for played in report.hands} - {0})
    stakes = [rounded(each / 100, 2 * bool(each % 100)) for each in blinds]
    game = _GAMES[report.game]
    if stakes:
        named = listed(stakes) if len(stakes) <= _MOST_STAKES else f"{stakes[0]} to {stakes[-1]}"
        game += f", big blind {named}"
    days = " to ".join(dict.fromkeys(map(day_name, report.dates or ())))
    return " · ".join(filter(None, (rooms, game, days)))


def leak_note(leak: Leak, *, names_player: bool = True) -> Note:
    whose = f"{leak.player} · " * bool(leak.player and names_player)
    lead = f"{whose}{_FAULTS[leak.fault]} on the {_place(leak)}"
    return Note(lead, f"{_evidence(leak, 'the MDF allows')} {_ADVICE[leak.fault]}")


def pool_note(leak: Leak) -> Note:
    habit, advice = _POOL_HABITS[leak.fault]
    lead = f"The pool {habit} on the {_place(leak)}"
    return Note(lead, f"{_evidence(leak, 'a bluff needed')} {advice}")


def _evidence(leak: Leak, benchmark: str) -> str:
    if leak.fault is Fault.LOSING_CALLS:
        said = f"won {_measured(leak.count, 'calls')}, where the prices needed"
    elif leak.fault in (Fault.OVER_BLUFFS, Fault.UNDER_BLUFFS):
        said = f"{_measured(leak.count, 'called bets')} were bluffs, where a balanced player has"
    else:
        said = f"folded to {_measured(leak.count, 'bets')}, where {benchmark}"
    said += f" {whole_percent(leak.expected)}."
    name = "delayed bet" if leak.part == "delayed" else leak.part
    return f"{said} A {name} is {LINE_MEANINGS[leak.part]}." if leak.split == "line" else said


def gain_each_time(leak: Leak) -> float:
    return leak.big_blinds / leak.count.bets


def no_leaks(report: HandsReport) -> str:
    if not report.hands_played:
        return "No history says whose it is, so only the pool was measured."
    if not (report.tests[report.member] if report.member else report.tests):
        return f"There are too few hands to look for leaks. A rate needs {FEWEST_BETS} bets."
    return (
        "No leak of yours is proved: chance and sound play could explain every gap from the model. "
        "More hands may show one."
    )


def on_reading_rates() -> Iterator[Note]:
    yield Note(
        "The MDF is a yardstick",
        "folding more than it allows is normal before the river and out of position, where a "
        "bluff has equity too and your own is hard to realise.",
    )
    yield Note(
        "A curve shows no cause",
        "players choose their sizes by the spot. Folds to large bets are not what you would get "
        "by betting large everywhere.",
    )


def method(report: HandsReport) -> Iterator[Note]:
    yield Note("The group's hands" if report.member else "Hands", report.reading)
    yield Note(
        "The pool",
        "your opponents, whoever bet into them. In a group, every member's; a shared hand counts "
        "once.",
    )
    if report.tests:
        yield from _leak_method(report)
    yield Note(
        "Typical size",
        "the size whose MDF is the mean MDF of the bets counted. "
        "Only the part of a bet that could be called counts.",
    )
    yield Note(
        "A pure bluff",
        "has no equity, and is compared with giving up; a check may be worth more. In big blinds "
        "it is the mean over the real pots. As a share of the pot, every bet weighs the same.",
    )
    yield Note("The lines", "; ".join(f"{line}: {it}" for line, it in LINE_MEANINGS.items()) + ".")
    if report.game == TOURNAMENTS:
        yield Note(
            "Tournaments",
            "chips are valued as money. Near the prizes it is right to fold more than that says.",
        )


def _leak_method(report: HandsReport) -> Iterator[Note]:
    allowed = how_many(100 * ALLOWANCE, "point")
    tests = how_many(report.tests.total(), "test")
    yield Note(
        "Proved",
        f"a gap from the model that chance does not explain, even once {allowed} are allowed. "
        f"Extra folds get {allowed} for each of being before the river, out of position and after "
        f"a check. With {tests} made, sound play is accused in at most 1 report of "
        f"{1 / FALSE_ALARMS:g}.",
    )
    yield Note(
        "Watch",
        f"sound play would show such a gap less than 1 time in {1 / WORTH_WATCHING:g}. Among so "
        "many rates, some do by chance.",
    )
    yield Note(
        "A leak's size",
        "for folds and calls, what those very bets would have won or lost as pure bluffs. For "
        "your bluffs, what their calls would have won or lost as bluff-catchers.",
    )


def _place(leak: Leak) -> str:
    parts = {
        "size": f"bets of {leak.part.lower()} of the pot",
        "line": "delayed bets" if leak.part == "delayed" else f"{leak.part}s",
    }
    if leak.split in parts:
        is_faced = leak.fault not in (Fault.OVER_BLUFFS, Fault.UNDER_BLUFFS)
        return f"{STREETS[leak.street]}, {'against' if is_faced else 'in'} {parts[leak.split]}"
    # A position is the defender's, which is the other one for a bluff.
    whose = "against a player " * (leak.fault in (Fault.OVER_BLUFFS, Fault.UNDER_BLUFFS))
    return STREETS[leak.street] + f", {whose}{leak.part.lower()}" * bool(leak.part)


def _measured(count: Count, noun: str) -> str:
    figures = rates.figures_of(count)
    rate, low, high = (figures.number(each) for each in (rates.rate, rates.low, rates.high))
    counts = f"{count.hits:,.10g} of {count.bets:,} {noun}"
    return f"{counts} ({whole_percent(rate)}, likely {interval(low, high)})"
