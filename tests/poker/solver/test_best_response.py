"""The solver's strategies, judged by a best response that was written apart from it."""

from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pytest

import foldsheet
from foldsheet.poker.cards.hands import DECK, hand_name
from foldsheet.poker.cards.strength import runouts
from foldsheet.poker.solved import game_of
from foldsheet.poker.solver.equilibrium import Solver
from foldsheet.study.grid import Grid
from tests.support import poker_rules
from tests.support.best_response import DEAL, YOU, Table

ICM = {"stacks": (400, 250, 300, 60), "payouts": (50, 30, 20)}
GAMES = {
    "last": {},
    "first": {"act": "first"},
    "raise-is-all-in": {"act": "first", "stack": 110},
    "bet-is-all-in": {"stack": 40},
    "facing": {"facing": 40, "bet": 130},
    "facing-a-raise": {"facing": 60, "invested": 20, "bet": 180, "stack": 170, "act": "first"},
    "rake": {"rake": 0.05, "rake_cap": 12, "drop": 2, "act": "first"},
    "facing-with-rake": {"facing": 40, "bet": 120, "rake": 0.1, "rake_cap": 25},
    "bubble": {"bubble": 1.8, "caller_bubble": 1.2, "stack": 400, "act": "first"},
    "bubble-without-a-stack": {"bubble": 1.4},
    "facing-on-the-bubble": {"facing": 40, "bet": 120, "bubble": 1.6, "stack": 300},
    "icm": {**ICM, "act": "first"},
    "facing-with-icm": {**ICM, "facing": 40, "invested": 10, "bet": 120},
}
TURNS = ("last", "raise-is-all-in", "facing", "rake", "bubble", "icm")
FLOAT_DUST = 2e-5  # pots


def dealt(seed, cards, hands, **inputs):
    """Few ranks, so that hands often tie and block each other. Some are in both ranges."""
    random = Random(seed)
    deck = [card for card in poker_rules.DECK if card[0] in "6789TKA"]
    board = tuple(random.sample(deck, cards))
    pool = random.sample([*combinations([c for c in deck if c not in board], 2)], 2 * hands)
    ranges = tuple(
        {hand: random.choice([1, 1, 0.5, 0.2]) for hand in random.sample(pool, hands)}
        for _ in range(2)
    )
    inputs = {"pot": 100, "bet": 70} | inputs
    mine, theirs = (",".join(f"{a}{b}:{w}" for (a, b), w in each.items()) for each in ranges)
    typed = inputs | {"board": "".join(board), "my_range": mine, "their_range": theirs}
    typed |= {name: ",".join(map(str, inputs[name])) for name in ICM if name in inputs}
    return Table(board, ranges, **inputs), typed


def solved_strategy(table, typed):
    """The solver's strategies, looked up by the names of moves and cards."""
    spot = next(Grid(foldsheet.load(**typed, fold="balanced")).chunks()).spot(0)
    solver = Solver(game_of(spot))
    strategies, _ = solver.equilibrium()
    places = []
    for seat, hands in zip(solver.seats, table.ranges, strict=True):
        held = [{name[:2], name[2:]} for name in map(hand_name, seat.hands)]
        places.append([held.index({*hand}) for hand in hands])
    rivers = [str(DECK[cards[-1]]) for cards in runouts(solver.game.board)]

    def strategy(moves, river):
        node = solver.tree.root
        for move in moves:
            node = node.then if move == DEAL else node.moves[move]
        shares = strategies[node][:, rivers.index(river) if river else 0, places[node.player]]
        return dict(zip(node.moves, shares.astype(float), strict=True))

    return strategy


def check(table, typed, precision):
    strategy, reported = solved_strategy(table, typed), foldsheet.spot(**typed)
    gap = table.exploitability(strategy)
    assert gap == pytest.approx(reported["exploitability"], abs=FLOAT_DUST)
    assert gap <= precision + FLOAT_DUST
    assert table.value(YOU, strategy) == pytest.approx(
        reported["solved_range_ev"], abs=FLOAT_DUST * table.pot_worth(YOU)
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", GAMES)
def test_a_river_is_as_exploitable_and_worth_as_much_as_reported(name, seed):
    check(*dealt(seed, 5, 25, **GAMES[name]), precision=0.0005)


@pytest.mark.parametrize("name", TURNS)
def test_a_turn_is_as_exploitable_and_worth_as_much_as_reported(name):
    check(*dealt(7, 4, 10, **GAMES[name]), precision=0.002)


def test_a_spoilt_strategy_is_found_out():
    table, typed = dealt(0, 5, 25)
    solved = solved_strategy(table, typed)

    def folds_too_much(moves, river):
        often = solved(moves, river)
        if moves != ("bet",):
            return often
        return {move: 0.7 * each + 0.3 * (move == "fold") for move, each in often.items()}

    def swaps_its_hands(moves, river):
        return {move: np.roll(each, 1) for move, each in solved(moves, river).items()}

    assert table.exploitability(folds_too_much) > 0.01
    assert table.exploitability(swaps_its_hands) > 0.01


@pytest.mark.parametrize("change", [{"bet": 100}, {"rake": 0.1}, {"bubble": 1.5}], ids=str)
def test_the_solution_of_another_game_is_found_out(change):
    table, typed = dealt(0, 5, 25)
    assert replace(table, **change).exploitability(solved_strategy(table, typed)) > 0.001
