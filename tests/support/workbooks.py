"""Workbooks that several tests share, and what a coach does to them."""

import csv
import re
from pathlib import Path

from openpyxl.formula.translate import Translator

import foldsheet
from tests.support.command import succeed
from tests.support.spreadsheets import stored_values

MAIN_JOB = {"pot": "60,100", "bet": "1/3,1/2,2/3,pot,2x", "equity": "0%..40%:5%", "fold": "35%,50%"}
EVERY_WAY = {
    "pot": "$20",
    "bet": "1/2,3x,15,all-in,2e",
    "outs": "9,4",
    "fold": "station,balanced+10%,40%",
    "stack": "45",
    "facing": "0,10",
    "rake": "5%",
    "rake_cap": "3",
    "bubble": "1.5",
}
AWKWARD_TEXTS = ["=1+1", "@x", "<b>&\"'", "100% _x0041_", "Игрок {row}", "bell\x07", " padded "]
OPPONENTS = Path(__file__).with_name("opponents.toml")  # station and nit
RESULTS = {
    "size": "Size",
    "matched": "Matched",
    "returned": "Returned",
    "steal": "Steal",
    "win": "Win",
    "loss": "Loss",
    "called_ev": "EV when called",
    "ev": "EV",
    "ev_per_point": "EV per point of folds",
    "breakeven_fold": "Folds needed",
    "bluff_fold": "Alpha",
    "mdf": "MDF",
    "required_equity": "Equity needed",
    "crossover_equity": "Crossover equity",
    "pot_odds": "Pot odds",
    "call_equity": "Equity to call",
    "bluff_share": "Bluff share",
    "value_per_bluff": "Value bets per bluff",
    "fold_margin": "Room for error",
    "mdf_margin": "Room against MDF",
    "check_ev": "EV of checking",
    "gain": "Gain over checking",
    "fold_to_beat_check": "Folds to beat a check",
    "verdict": "Verdict",
}
INPUTS = {
    "pot": "Pot",
    "bet": "Bet, share of pot",
    "equity": "Equity",
    "fold": "Fold",
    "stack": "Stack",
    "facing": "Their bet",
    "invested": "Already in",
    "rake": "Rake",
    "rake_cap": "Rake cap",
    "bubble": "Bubble factor",
    "caller_bubble": "Caller's bubble factor",
    "check_equity": "Equity if you check",
    "drop": "Drop",
    "chip": "Smallest chip",
    "realisation": "Equity realisation",
}


def written(path, source=None, **settings):
    return foldsheet.build(source, out=path.parent, name=path.stem, format="xlsx", **settings)[0]


def labelled_list(folder):
    with (path := folder / "spots.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(text, text, 50, 25) for text in AWKWARD_TEXTS]
        csv.writer(file).writerows([("=Member", "Audit", "Pot", "Bet"), *rows])
    return path


def cells_on(sheet, path):
    """The stored values, by row and column."""
    return {place[1:]: value for place, value in stored_values(path).items() if place[0] == sheet}


def headers(sheet, row=1):
    return {cell.value: cell.column for cell in sheet[row] if cell.value is not None}


def copy_rows(sheet, moves):
    """Copies whole rows at once, as pasting or sorting does: {from: to}."""
    before = {row: [(cell.coordinate, cell.value) for cell in sheet[row]] for row in moves}
    for source, target in moves.items():
        for column, (origin, value) in enumerate(before[source], 1):
            cell = sheet.cell(target, column)
            is_formula = isinstance(value, str) and value.startswith("=")
            cell.value = (
                Translator(value, origin).translate_formula(cell.coordinate)
                if is_formula
                else value
            )


def notes_on(path):
    """The sheet and cell of each note that `verify` gives on a workbook, which must be sound."""
    return re.findall(r"(?m)^Note: (.+?)!(\w+):", succeed("verify", path).err)
