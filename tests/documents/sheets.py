"""Cheat sheets to print, and the figures that their pages must hold."""

import random
import re
import warnings
from collections import Counter
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import foldsheet
from tests.support import web_pages
from tests.support.charts import CHARTS

MAIN_JOB = {"pot": "60,100", "bet": "1/3,1/2,2/3,pot,2x", "equity": "0%..40%:5%", "fold": "35%,50%"}
LONG_NAME = "the calling station of the tuesday night"
OPPONENT = Path(__file__).with_name("long-name.toml")
_USUAL_CHARTS = ("mdf", "fold-equity", "equity-needed")
_LOOK = ("paper", "layout", "title", "author", "charts")
# For each chart, the column that fills a cell for each of its rows, and the others that it prints.
_PRINTED = {
    "mdf": ("", "bet mdf bluff_fold call_equity pot_odds value_per_bluff"),
    "fold-equity": ("breakeven_fold", ""),
    "equity-needed": ("required_equity", ""),
    "ev": ("ev", "check_ev"),
    "raises": ("call_equity", "bluff_fold"),
    "rake": ("call_equity", "bluff_fold"),
    "bubble": ("call_equity", "bluff_fold"),
    "draws": ("breakeven_fold", "equity implied"),
    "calls": ("facing_call_ev", "facing_call_equity facing_implied next_card two_cards"),
    "all-in": ("facing_call_ev", "facing_call_equity"),
    "streets": ("geometric_size", "value_share"),
    "multiway": ("each_defends", "bluff_fold all_fold all_fold_min all_fold_max"),
}
_AMOUNTS = ("bet", "ev", "check_ev", "implied", "facing_call_ev", "facing_implied")
_RATIOS = ("pot_odds", "value_per_bluff")


def sheet(source=OPPONENT, **settings):
    return web_pages.pages_of(foldsheet.build, source, **settings)


def web_page(source=OPPONENT, **settings):
    return web_pages.web_pages(foldsheet.build, source, **settings)[0]


def awkward_settings(seed):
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
    return look | inputs


def _rounded(number, decimals):
    clean = Decimal(f"{round(number, decimals + 7):.15g}")
    return clean.quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)


def _figures_among(words):
    figures = Counter()
    for word in words:
        bare = re.sub("[(),%+]", "", word).replace("−", "-")
        if bare in ("none", "<0.1"):
            figures[0] += 1
        elif re.fullmatch(r"-?\d+(\.\d+)?", bare):
            figures[Decimal(bare)] += 1
    return figures


def missing_figures(words, **settings):
    """The figures of `foldsheet.table` that the words of these settings' sheet lack."""
    inputs = {name: given for name, given in settings.items() if name not in _LOOK}
    charts = settings.get("charts", _USUAL_CHARTS)
    with warnings.catch_warnings(action="ignore"):  # of inputs that a chart does not use
        study = foldsheet.load(OPPONENT, charts=settings.get("charts"), **inputs)
        frames = {
            name: foldsheet.table(study, chart=name)
            for name in (CHARTS if charts == "all" else charts)
        }

    def expected(decimals):
        def figures(column):
            places = decimals if column.name in _AMOUNTS else 1
            scale = 1 if column.name in _AMOUNTS + _RATIOS else 100
            return [_rounded(each * scale, places) for each in column.dropna()]

        counts = Counter()
        for name, frame in frames.items():
            in_cells, others = _PRINTED[name]
            counts.update(figures(frame[in_cells]) if in_cells else ())
            counts |= Counter({n for other in others.split() for n in figures(frame[other])})
        return counts

    pot = min(map(float, settings.get("pot", "100").split(",")))
    return expected(4 if pot < 0.1 else 0 if pot >= 10_000 else 2) - _figures_among(words)
