"""Spot lists for reports, and what the reports on them hold."""

import csv
import random

import foldsheet
from tests.support.spreadsheets import stored_values

# "station" and "nit" are those of opponents.toml.
STUDY = """format = 1
spots = "spots.csv"
[ranges]
their-jam = "99,77,KQs"
[opponents.station]
fold = { "1/3" = "15%", pot = "30%", "2x" = "42%" }
equity_shift = { "1/3" = "0%", "2x" = "-8%" }
[opponents.nit]
fold = { "1/2" = "60%", "150%" = "80%" }
[opponents.sticky]
calls = { "1/3" = "any pair", pot = "top pair+" }
"""
RIVER = "Kh7h2c3s9d"
MINE, THEIRS = "AA,KTs,QJs,65s", "KQs,KJs,99,88,A7s,QJs"
# Solved, exact and assumed rows, with a play of each kind.
CARDS = f"""Member,Hand,Board,Pot,Their bet,Bet,Stack,Opponent,My range,Their range
Player 1,AsAc,{RIVER},20,,1/2,80,,"{MINE}","{THEIRS}"
Player 1,AsAc,{RIVER},20,,check,80,,"{MINE}","{THEIRS}"
Player 2,AsAc,{RIVER},20,10,fold,80,,"{MINE}","{THEIRS}"
Player 2,KcTc,{RIVER},20,,pot,80,sticky,,"{THEIRS}"
Player 2,KcTc,{RIVER},20,10,call,80,,,"{THEIRS}"
Player 2,KcTc,Kh7h2c,20,,1/2,80,nit,,"{THEIRS}"
"""


def listed(folder, *lines):
    """Writes a list and the study that names it, and returns the study's path."""
    folder.mkdir(exist_ok=True)
    (folder / "spots.csv").write_text("\n".join(lines), encoding="utf-8")
    (folder / "study.toml").write_text(STUDY, encoding="utf-8")
    return folder / "study.toml"


def written(folder, *lines, format="xlsx", **settings):
    """The report on a list or, with no lines, on the settings alone."""
    source = listed(folder, *lines) if lines else settings.pop("source", None)
    return foldsheet.report(source, out=folder, format=format, **settings)[0]


def csv_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grades(folder, *lines, **settings):
    return csv_rows(written(folder, *lines, format="csv", **settings))


def sheet_of(title, folder, *lines, **settings):
    return records(stored_values(written(folder, *lines, **settings)), title)


def records(values, title):
    """Each row of a sheet, by its headers. An empty cell is ""."""
    cells = {place[1:]: value for place, value in values.items() if place[0] == title}
    headers = {value: column for (row, column), value in cells.items() if row == 1}
    rows = range(2, max((row for row, _ in cells), default=0) + 1)
    found = [{h: cells.get((row, c)) for h, c in headers.items()} for row in rows]
    return [{h: "" if value is None else value for h, value in each.items()} for each in found]


def column(rows, header):
    return [row[header] for row in rows]


def type_in(sheet, row, header, value):
    sheet.cell(row, [cell.value for cell in sheet[1]].index(header) + 1).value = value


def reverse_rows(sheet):
    """As sorting does: each formula moves with its row."""
    last = sheet.max_row
    for row in range(2, last + 1):
        sheet.move_range(f"A{row}:DZ{row}", rows=2 * (last - row) + 2, translate=True)
    sheet.move_range(f"A{last + 2}:DZ{2 * last}", rows=-last, translate=True)


def random_rows(count, seed):
    """Spots in round figures, so that ties are common, with every complication now and then."""
    chance = random.Random(seed)

    def sometimes(share, *choices):
        return chance.choice(choices) if chance.random() < share else ""

    def row(index):
        facing = sometimes(0.6, "10", "25", "50")
        play = sometimes(0.7, "call", "fold") if facing else sometimes(0.15, "check")
        all_in = play and facing and sometimes(0.3, "8", facing)
        return {
            "Member": ["Player 1", "Player 2", "Player *", ">0"][index % 4],
            "Street": chance.choice(["flop", "turn", "river", "river"]),
            "Pot": chance.choice(["40", "60", "100"]),
            "Their bet": facing,
            "Already in": facing and sometimes(0.4, "5"),
            "Bet": play or sometimes(0.9, "55", "85", "400", "1/3", "1/2", "3/5"),
            "Stack": all_in or sometimes(0.5, "60", "75", "100", "300"),
            "Drop": sometimes(0.1, "1", "2"),
            "Rake": sometimes(0.3, "5%", "10%") or "0%",
            "Rake cap": sometimes(0.3, "1", "3"),
            "Bubble factor": sometimes(0.2, "1.5", "2"),
            "Equity": sometimes(0.9, "0%", "5%", "20%", "25%", "30%", "50%", "70%", "100%"),
            "Fold": sometimes(0.5, "0%", "25%", "40%", "90%"),
            "Opponent": sometimes(0.7, "station", "nit"),
        }

    return [row(index) for index in range(count)]


def lines_of(rows):
    return [",".join(rows[0]), *(",".join(row.values()) for row in rows)]
