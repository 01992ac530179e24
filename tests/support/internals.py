"""The few ways past the public surface, for checks that it would make far too slow, or cannot show.

Each imports what it needs when it is called, so a redesign breaks only the tests that use it.
"""

from contextlib import contextmanager

import numpy as np

import foldsheet


def read_histories_in_pieces(monkeypatch, size):
    """A file is read a megabyte at a time, so few hands straddle two pieces."""
    monkeypatch.setattr("foldsheet.sources.histories.files.PIECE_BYTES", size)


def many_questions(count, seed, **inputs):
    """Each question's title and text, without the working, which takes far longer."""
    from foldsheet.analysis.drills.drawing import draw_drill
    from foldsheet.study.grid import Grid

    drill = draw_drill(Grid(foldsheet.load(**inputs)), count, seed)
    return [(question.title, question.text) for question in drill.questions]


def accused(**players):
    """Who is proved to have a leak, without hands to read.

    Each player has so many (bets, folds) for each (street, is in position, share of the pot).
    """
    from foldsheet.analysis.histories import hand, rates, report

    bands = dict(zip((1 / 3, 0.5, 0.75, 1, 1.5), rates.SIZE_BANDS, strict=True))

    def counted(street, is_in_position, size, bets, folds):
        position = rates.IN_POSITION if is_in_position else rates.OUT_OF_POSITION
        setting = rates.BetKind.FIRST_BET, hand.STREETS.index(street), position, "", "", bands[size]
        winnings = 10 * (folds - (bets - folds) * size)
        count = rates.Count(bets, folds, bets * size / (1 + size), bets * 10, bets, winnings)
        return rates.Situation("a", rates.Viewpoint.DEFENCE, *setting), count

    counts = {
        name: rates.Counts(dict(counted(*cell, *answers) for cell, answers in cells.items()))
        for name, cells in players.items()
    }
    return {leak.player for leak in report.find_leaks(counts).leaks}


def range_as_written(text):
    """Documents write ranges only where they are short, or cut them."""
    from foldsheet.poker.cards.ranges import read_range
    from foldsheet.poker.cards.starting_hands import range_text

    return range_text(read_range(text) > 0)


def preflop_equities():
    """The name of each of the 1,326 hands, and the equity of each against each."""
    from foldsheet.poker.cards.equity import preflop_shares
    from foldsheet.poker.cards.hands import hand_name

    hands = np.arange(1326)
    return [*map(hand_name, hands)], preflop_shares(hands, hands)


def forget_solved_games(monkeypatch):
    """Returns what is solved from now on, by game."""
    monkeypatch.setattr("foldsheet.poker.solver.solution._SOLVED", games := {})
    return games


def solve_on_two_cores(monkeypatch):
    monkeypatch.setattr("foldsheet.poker.solver.solution._WORK_FOR_ONE_CORE", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)


def cut_solving_short(monkeypatch):
    monkeypatch.setattr("foldsheet.poker.solver.equilibrium._MOST_ROUNDS", 10)


@contextmanager
def watching_progress(description):
    """Gives a list of the total of this work and then each step, which only a terminal shows."""
    from foldsheet.base.progress import watcher

    steps = []

    @contextmanager
    def watch(work, total):
        told = steps if work == description else []
        told.append(total)
        yield told.append

    token = watcher.set(watch)
    try:
        yield steps
    finally:
        watcher.reset(token)
