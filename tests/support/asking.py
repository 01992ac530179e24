"""Gives spots as a user would, and reads the answers back as plain values."""

import csv
import re
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import openpyxl

import foldsheet
from tests.support.command import succeed
from tests.support.reference import INPUT_NAMES
from tests.support.web_pages import web_pages

OPPONENTS = Path(__file__).with_name("opponents.toml")
STUDIES = Path(__file__).parents[2] / "templates" / "studies"


def flags(**inputs):
    """Keywords as the command takes them."""
    return [f"--{name.replace('_', '-')}={_typed(given)}" for name, given in inputs.items()]


def _typed(given):
    return ",".join(map(str, given)) if isinstance(given, list | tuple | range) else given


@cache
def with_opponents():
    return foldsheet.load(OPPONENTS)


def results_of(**inputs):
    """Every figure of the one spot that these spellings give, by name. A blank is NaN."""
    usual = {"bet": "pot"} | ({} if "outs" in inputs else {"equity": "0%"})
    [row] = foldsheet.table(with_opponents(), **usual | inputs).to_dict("records")
    return row


def spot_list(folder, **columns):
    """Writes a list, and returns a study that has it and the opponents. None is an empty cell."""
    with (folder / "spots.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
    opponents = OPPONENTS.read_text(encoding="utf-8")
    (folder / "study.toml").write_text(f'spots = "spots.csv"\n{opponents}', encoding="utf-8")
    return folder / "study.toml"


def table_of(folder, spots):
    """The results of reference spots, from one list. Doubts about odd ones are passed over."""
    given = [spot.floats() for spot in spots]
    columns = {name: [row.get(name) for row in given] for name in INPUT_NAMES}
    return heard(foldsheet.table, spot_list(folder, **columns))[0]


def rows_of(frame, *names):
    """These columns as a tuple for each row, with None for a blank."""
    rows = frame[[*names]].itertuples(index=False)
    return [tuple(None if each != each else each for each in row) for row in rows]


def heard(call, *arguments, **keywords):
    """What a call gives, and the warnings on the way."""
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always", foldsheet.FoldsheetWarning)
        return call(*arguments, **keywords), [str(each.message) for each in said]


def weights_of(text, board="", source=None):
    """The weight of each hand of a range, by its cards: the higher rank, or suit, first."""
    rows = foldsheet.table(source, chart="range", their_range=text, board=board or None, bet="pot")
    return dict(zip(rows["hand"], rows["combinations"], strict=True))


def web_page(source=None, **settings):
    """The text of a cheat sheet's web page. The slow cutting of its fonts is skipped."""
    with patch("fontTools.subset.Subsetter.subset"), patch("fontTools.ttLib.TTFont.save"):
        return web_pages(foldsheet.build, source, **settings)[0]


def unit_of(source=None, **inputs):
    """The unit that heads a table's amounts."""
    shown = succeed("table --columns pot", *filter(None, [source]), *flags(**inputs)).prose
    return "".join(re.findall(r"Pot \((.+?)\)", shown))


class Table(NamedTuple):
    caption: str
    header: list
    rows: list


class ShownChart(NamedTuple):
    tables: list
    notes: list
    said: str  # on stderr


def shown_chart(name, source=OPPONENTS, **inputs):
    """A chart as the command shows it to people."""
    outcome = succeed("table --format markdown --chart", name, source, *flags(**inputs))
    tables, notes, caption = [], [], ""
    for block in re.sub(r"\\(.)", r"\1", outcome.out).strip().split("\n\n")[1:]:
        if block.startswith("#"):
            caption = block.lstrip("# ")
        elif block.startswith("|"):
            lines = (
                [each.strip() for each in line.split("|")[1:-1]] for line in block.splitlines()
            )
            header, _, *rows = lines
            tables.append(Table(caption, header, rows))
        else:
            notes.append(block)
    return ShownChart(tables, notes, " ".join(outcome.err.split()))


def edited_workbook(path, edited, **cells):
    """Saves a copy of one of our workbooks, with values typed into its named cells."""
    book = openpyxl.load_workbook(path)
    for name, value in cells.items():
        [(title, address)] = book.defined_names[name].destinations
        book[title][address] = value
    book.save(edited)
    return edited


def random_inputs(random, most_values=2):
    """Any valid spellings of any of the inputs, which together may or may not be possible."""
    spellings = {
        "pot": ["100", "60", "0", "0.3", "7.5", "25000"],
        "bet": ["1/3", "pot", "150%", "2x", "3x", "0.5x", "$10", "$40", "$900", "all-in", "2e"],
        "equity": ["0%", "20%", "30%", "55%", "100%"],
        "fold": ["0%", "25%", "45%", "100%", "balanced", "balanced-10%", "station", "nit"],
        "stack": ["none", "4", "20", "80", "500"],
        "facing": ["0", "2", "30", "50"],
        "invested": ["0", "0.5", "2"],
        "rake": ["0%", "5%", "25%"],
        "rake_cap": ["none", "0", "3"],
        "bubble": ["1", "1.5", "20"],
        "caller_bubble": ["1", "1.2"],
        "check_equity": ["0%", "45%", "100%"],
        "drop": ["0", "0.05", "2"],
        "chip": ["none", "0.01", "1"],
        "realisation": ["100%", "70%", "120%"],
        "outs": ["0", "4", "9", "21"],
        "street": ["flop", "turn"],
        "spr": ["0.5", "4", "13"],
        "streets": ["1", "2", "3"],
        "defenders": ["1", "2", "8"],
    }
    chance = random.choice([0.15, 0.3, 0.5])
    inputs = {
        name: random.sample(choices, random.choice([1, 1, min(most_values, len(choices))]))
        for name, choices in spellings.items()
        if random.random() < chance
    }
    if "outs" in inputs:
        inputs.pop("equity", None)
    if "rake" not in inputs:
        inputs.pop("rake_cap", None)
    return inputs


def possible_inputs(random, most_values=2, source=None, **fixed):
    """Some of their combinations may be left out, with a warning."""
    while True:
        inputs = random_inputs(random, most_values) | fixed
        if "equity" in fixed:
            inputs.pop("outs", None)
        with suppress(foldsheet.FoldsheetError):
            heard(foldsheet.table, source or with_opponents(), columns="pot", **inputs)
            return inputs
