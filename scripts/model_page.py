"""Fills the tables of docs/model.md from the declarations. Its prose is written by hand."""

import re
from pathlib import Path

from foldsheet.formula.graph import names_in
from foldsheet.formula.maths import as_maths
from foldsheet.formula.simplify import Simplifier
from foldsheet.poker import bet, draws, entries, equity_and_fold, ev
from foldsheet.poker.declaration import Spelling
from foldsheet.poker.inputs import BOUNDS, INPUTS, STREETS
from foldsheet.poker.model import PLAIN_INPUTS, QUANTITIES, RESULTS
from foldsheet.values.notation import Notation
from foldsheet.values.value import USUAL

MODEL_PAGE = Path(__file__).resolve().parents[1] / "docs" / "model.md"

_TABLE = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def model_page():
    written = MODEL_PAGE.read_text(encoding="utf-8")
    return _TABLE.sub(lambda found: f"{found[1]}\n{_TABLES[found[2]]()}\n{found[3]}", written)


def _table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _inputs():
    rows = (
        [f"`{name}`", each.meaning, _usual(each), _allowed(each)] for name, each in INPUTS.items()
    )
    return _table(["Input", "Meaning", "If left out", "Allowed"], rows)


def _usual(declared):
    label = Notation().label(USUAL[declared.name][0]) if declared.name in USUAL else ""
    return label.replace("not given", "")


def _allowed(declared):
    if declared.spelling is Spelling.STREET:
        return " or ".join(STREETS)
    entry = entries.bet_chips if declared.spelling is Spelling.BET else declared.entries[0]
    return " to ".join(Notation().exactly(bound, entry.unit) for bound in BOUNDS[entry])


def _figures(quantities):
    rows = ([f"`{each.name}`", each.meaning, _formula(each)] for each in quantities)
    return _table(["Name", "Meaning", "Formula"], rows)


def _formula(quantity):
    return f"`{as_maths(quantity.definition, lambda name: name.name)}`"


def _workings():
    """The steps between the inputs and the results."""
    simplify = Simplifier(each.name for each in PLAIN_INPUTS)
    used = names_in(map(simplify, RESULTS))
    return [QUANTITIES[each.name] for each in used if each not in (*PLAIN_INPUTS, *RESULTS)]


def _beyond():
    earlier = {name for module in (entries, bet, equity_and_fold, ev) for name in vars(module)}
    return [each for name, each in QUANTITIES.items() if name not in earlier and each != draws.draw]


_TABLES = {
    "inputs": _inputs,
    "results": lambda: _figures(each for each in RESULTS if each != ev.verdict),
    "workings": lambda: _figures(_workings()),
    "verdicts": lambda: _table(["Verdict", "Meaning"], ev.VERDICTS.items()),
    "beyond": lambda: _figures(_beyond()),
}
