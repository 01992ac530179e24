"""The `icm` chart: what each stack is worth, and what an all-in between any two players risks."""

import numpy as np

from foldsheet.analysis.charts.counted.content import ChartContent, ChartPage
from foldsheet.analysis.listing import ListedColumn, Listing, data_column
from foldsheet.analysis.wording.notes import Note
from foldsheet.base.errors import InputError
from foldsheet.base.options import option
from foldsheet.formula.arrays import Array
from foldsheet.poker import entries
from foldsheet.poker.quantity import Unit
from foldsheet.poker.tournament.icm import THEM, YOU, Tournament, risk_premium, tournament_of
from foldsheet.study.grid import Grid
from foldsheet.study.tournaments import first_table
from foldsheet.study.values.notation import Notation, listed_amounts, rounded

_FULL_HEAT = 0.2  # a risk premium; or the largest one, if that is more
_NOTES = (
    Note("Bubble factor", "the prize money that an all-in can lose, for each 1 that it can win."),
    Note("Risk premium", "at +10%, an even-money all-in needs 60% equity in place of 50%."),
    Note(
        "Using it", "lean on players whose premium against you is higher than yours against them."
    ),
)


def count(grid: Grid) -> ChartContent:
    stacks, payouts = first_table(grid.study)
    if not stacks:
        raise InputError(
            f"The icm chart needs {option('stacks', entries.stacks.example)} and "
            f"{option('payouts', entries.payouts.example)}."
        )
    tournament = tournament_of(stacks, payouts)
    if not all(tournament.stacks):
        raise InputError(
            "The icm chart values stacks between hands, and one of these is 0. "
            f"Give {option('stacks')} with every player's chips from before the hand."
        )
    factors = tournament.bubble_factors()
    premiums = risk_premium(factors)
    heats = np.nan_to_num(premiums / max(_FULL_HEAT, np.nanmax(premiums)))
    listings = (
        _worth(tournament, payouts, grid.notation),
        Listing(
            "What is each bubble factor?",
            "The player in the row, all-in against the one in the column.",
            _by_opponent(factors, Unit.FACTOR, heats, decimals=2),
        ),
        Listing(
            "How much more equity does an all-in need?",
            "The risk premium of the player in the row.",
            _by_opponent(premiums, Unit.POINTS, heats),
        ),
    )
    return ChartContent(
        [
            ChartPage(
                "what chips are worth",
                listings=listings,
                notes=(_example(tournament, grid.notation), *_NOTES),
                notes_title="How to read it",
            )
        ],
        _data(tournament, factors),
        f"Prize money by ICM, for these stacks with nothing in the pot. {entries.ICM_LIMITS}",
        grid.notation,
    )


def _players(count: int) -> list[str]:
    return ["You", "Opponent", *(f"Player {number}" for number in range(3, count + 1))]


def _worth(tournament: Tournament, payouts: str, notation: Notation) -> Listing:
    chips, worth = np.array(tournament.stacks), tournament.worth()
    decimals = max(len(rounded(each, 2, trimmed=True).partition(".")[2]) for each in chips)
    return Listing(
        "What is each stack worth?",
        f"Prizes: {listed_amounts(payouts)}.",
        (
            ListedColumn("Player", np.array(_players(len(chips)))),
            ListedColumn(
                notation.heading("Stack", Unit.AMOUNT), chips, Unit.AMOUNT, decimals=decimals
            ),
            ListedColumn("Share of chips", chips / chips.sum(), Unit.SHARE),
            ListedColumn("Prize money", worth, Unit.WORTH),
            ListedColumn("Share of prizes", worth / worth.sum(), Unit.SHARE, has_bars=True),
        ),
    )


def _example(tournament: Tournament, notation: Notation) -> Note:
    lost, won = (each[YOU, THEM] for each in tournament.all_in_stakes())
    gains, costs = (notation.phrase(each, Unit.WORTH) for each in (won, lost))
    return Note(
        "You against your opponent",
        f"winning an all-in gains {gains} in prize money, and losing it costs {costs}. So your "
        f"bubble factor is {rounded(lost / won, 2)}, and you need "
        f"{notation.figure(lost / (lost + won), Unit.SHARE)} equity.",
    )


def _by_opponent(
    figures: Array, unit: Unit, heats: Array, decimals: int | None = None
) -> list[ListedColumn]:
    players = _players(len(figures))
    short = ["You", "Opp.", *(name.removeprefix("Player ") for name in players[2:])]
    return [
        ListedColumn("Player", np.array(players)),
        *(
            ListedColumn(label, column, unit, heats=heat, decimals=decimals)
            for label, column, heat in zip(short, figures.T, heats.T, strict=True)
        ),
    ]


def _data(tournament: Tournament, factors: Array) -> list[ListedColumn]:
    """A row for each player against each other one. Players count from 1, as in the stacks."""
    players, others = np.nonzero(~np.eye(len(factors), dtype=bool))
    columns = {
        "player": (players + 1, Unit.COUNT),
        "stack": (np.array(tournament.stacks)[players], Unit.AMOUNT),
        "worth": (tournament.worth()[players], Unit.WORTH),
        "against": (others + 1, Unit.COUNT),
        "bubble_factor": (factors[players, others], Unit.FACTOR),
        "risk_premium": (risk_premium(factors)[players, others], Unit.POINTS),
    }
    return [data_column(name, *column) for name, column in columns.items()]
