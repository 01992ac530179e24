"""Grids to print, and the figures that their pages must hold."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np

from foldsheet.analysis.charts.chart_table import VariesBy
from foldsheet.analysis.charts.declarations import CHARTS
from foldsheet.analysis.charts.tabulation import chart_table, charts_of
from foldsheet.poker.draws import implied
from foldsheet.poker.facing import facing_implied
from foldsheet.poker.opponents import Opponent
from foldsheet.poker.quantity import Unit
from foldsheet.sources.settings import with_setting
from foldsheet.study.branding import PrintSettings
from foldsheet.study.grid import Grid
from foldsheet.study.study import Study
from tests.support.spots import with_inputs

MAIN_JOB = {"pot": "60,100", "bet": "1/3,1/2,2/3,pot,2x", "equity": "0%..40%:5%", "fold": "35%,50%"}
LONG_NAME = "the calling station from the tuesday night game"
_OPPONENTS = (Opponent(LONG_NAME, ((1 / 3, 0.15), (2, 0.42)), ((1 / 3, 0), (2, -0.08))),)


def grid_of(look=None, **inputs):
    settled = PrintSettings()
    for key, given in (look or {}).items():
        settled = with_setting(settled, key, given)
    return Grid(replace(with_inputs(Study(opponents=_OPPONENTS), inputs), look=settled))


def awkward_grid(seed):
    chance = random.Random(seed)
    pick = chance.choice
    pot = pick([0.02, 1.5, 100, 3750, 25_000_000])

    def amounts(*times):
        return ",".join(f"{pot * each:.4f}" for each in times)

    inputs = {
        "pot": pick([amounts(1), amounts(1), amounts(1, 2), amounts(1, 2, 3, 5, 8)]),
        "bet": pick([None, "pot", "1/3,pot", "33.333%,66.667%,1000%", "5%..200%:5%"]),
        "fold": pick([None, "0%,100%", "balanced,balanced+10%", f"40%,{LONG_NAME}", "1%..99%:7%"]),
    }
    inputs |= pick(
        [{"equity": each} for each in (None, "0%", "100%", "15%,85%", "1%..50%:1%")]
        + [{"outs": "0,9,21", "street": "flop,turn"}]
    )
    complications = [
        {"stack": pick([amounts(0.9), amounts(0.9, 3) + ",none"])},
        {"facing": amounts(0.5), "invested": amounts(0.1)},
        {"rake": "5%", "rake_cap": amounts(0.08)},
        {"bubble": "1.7", "caller_bubble": "1.15"},
        {"check_equity": pick(["45%", "100%"])},
    ]
    for complication in chance.sample(complications, pick([0, 1, 2, 5])):
        inputs |= complication
    look = {
        "paper": pick(["a4", "letter"]),
        "layout": pick(["page", "page", "cards"]),
        "title": pick(["", "Turn barrels", "W" * 300, "Тёрн και ρίβερ " * 20]),
        "author": pick(["", "Player 1", "Player " * 28]),
        "unit": pick(["", "$", "big blinds"]),
    }
    if chance.random() < 0.6:
        look["charts"] = chance.sample(list(CHARTS), 2)
    return grid_of(look, **inputs)


def expected_figures(grid):
    """How often each figure must stand in the tables, at the least, without any % sign."""
    figures = Counter()
    for chart in charts_of(grid.study):
        if chart.has_ev_line and not grid.study.look.charts:
            continue
        for panel in chart_table(grid, chart).panels():
            for quantity in (each for each in chart.shows if each.unit is not Unit.TEXT):
                fills_cells = panel.varies_by(quantity) is VariesBy.CELL
                numbers = panel.cells(quantity).ravel() if fills_cells else panel.line(quantity)
                texts = [grid.notation.figure(each, quantity.unit, bare=True) for each in numbers]
                if fills_cells and quantity in (implied, facing_implied):
                    figures.update(np.where(numbers == 0, "none", texts).tolist())
                elif fills_cells:
                    figures.update(texts)
                else:
                    figures |= Counter(set(texts))
    del figures[""]
    return figures


def missing_figures(grid, words):
    return expected_figures(grid) - Counter(word.strip("()%") for word in words)
