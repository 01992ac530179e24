"""Other ways to make the same files, and what they need, each run as a process of its own."""

import json
import pickle
import re
import sys
import time
from pathlib import Path

CELLS = Path("cells.pickle")


def floor():
    import openpyxl
    import pandas  # noqa: F401
    import weasyprint

    openpyxl.Workbook().save("floor.xlsx")
    weasyprint.HTML(string="<p>One line").write_pdf("floor.pdf")


def copy_results(workbook):
    """Keeps the values of our Results sheet, and each column's formula with {row} in it."""
    import openpyxl
    from python_calamine import CalamineWorkbook

    rows = CalamineWorkbook.from_path(workbook).get_sheet_by_name("Results").to_python()
    sheet = openpyxl.load_workbook(workbook, read_only=True)["Results"]
    for number, cells in enumerate(sheet.iter_rows(), start=1):
        formulas = [cell.value if cell.data_type == "f" else None for cell in cells]
        if sum(map(bool, formulas)) > 1:
            own_row = re.compile(rf"(?<=[A-Z]){number}\b")
            patterns = [each and own_row.sub("{row}", each) for each in formulas]
            CELLS.write_bytes(pickle.dumps((rows[number - 2], patterns, rows[number - 1 :])))
            return


def _cells():
    return pickle.loads(CELLS.read_bytes())


def xlsxwriter():
    from xlsxwriter import Workbook

    header, formulas, rows = _cells()
    with Workbook("xlsxwriter.xlsx", {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Results")
        sheet.write_row(0, 0, header)
        for row, values in enumerate(rows, start=1):
            for column, (formula, value) in enumerate(zip(formulas, values, strict=False)):
                if formula:
                    sheet.write_formula(row, column, formula.format(row=row + 1), None, value)
                elif isinstance(value, str):
                    sheet.write_string(row, column, value)
                else:
                    sheet.write_number(row, column, value)


def openpyxl():
    from openpyxl import Workbook

    header, formulas, rows = _cells()
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Results")
    sheet.append(header)
    for row, values in enumerate(rows, start=2):
        pairs = zip(formulas, values, strict=False)
        sheet.append([formula.format(row=row) if formula else value for formula, value in pairs])
    workbook.save("openpyxl.xlsx")


def rustpy():
    from rustpy_xlsxwriter import write_worksheet

    header, _, rows = _cells()
    names = [f"{name} {number}" for number, name in enumerate(header)]
    write_worksheet((dict(zip(names, row, strict=True)) for row in rows), "rustpy.xlsx")


def recalculate(workbook):
    from foldsheet import verify
    from tests.support.spreadsheets import spoiled, through_libreoffice

    [saved] = through_libreoffice([spoiled(Path(workbook).resolve())], Path.cwd())
    print(len(verify(saved)))


def to_csv(*flags):
    """Prints what `to_csv` alone takes, once the frame is made."""
    import foldsheet

    frame = foldsheet.table(**dict(flag.removeprefix("--").split("=") for flag in flags))
    start, cpu_start = time.perf_counter(), time.process_time()
    frame.to_csv("pandas.csv", index=False)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - cpu_start
    print(json.dumps({"seconds": seconds, "cpu_seconds": cpu_seconds}))


def group(spots, members):
    """Writes a study group's files, and prints the path of its study."""
    from tests.support.group import write_group

    folder = Path(f"group-{spots}")
    folder.mkdir(exist_ok=True)
    print(write_group(folder, int(spots), int(members)))


def flop_spots(rows):
    """Writes a list of seeded hands and flops against one range, and prints its path."""
    import random

    from tests.support.poker_rules import DECK

    chance, lines = random.Random(1), ["Hand,Board,Range,Pot,Bet"]
    for _ in range(int(rows)):
        cards = "".join(chance.sample(DECK, 5))
        lines.append(f'{cards[:4]},{cards[4:]},"22+,A2s+,KTs+,QTs+,JTs,ATo+,KQo",40,20')
    Path("flops.csv").write_text("\n".join(lines), encoding="utf-8")
    print("flops.csv")


def eval7(flop, deals):
    """Every hand against every hand. It is exact only on the river, so it samples deals."""
    import eval7

    from foldsheet.poker.cards.equity import equities
    from foldsheet.poker.cards.hands import card_numbers, hand_numbers, read_board, read_hand
    from foldsheet.poker.cards.ranges import read_range

    board = read_board(flop)
    everything = eval7.HandRange(",".join(["22+", *(f"{rank}2+" for rank in "3456789TJQKA")]))
    start, cpu = time.perf_counter(), time.process_time()
    shared = [eval7.Card(str(card)) for card in board]
    found = eval7.py_all_hands_vs_range(everything, everything, shared, int(deals))
    cost = {"seconds": time.perf_counter() - start, "cpu_seconds": time.process_time() - cpu}
    held = {read_hand(f"{one}{two}"): equity for (one, two), equity in found.items()}
    held = {hand: equity for hand, equity in held.items() if not {*hand} & {*board}}
    hands = hand_numbers(card_numbers(card for hand in held for card in hand).reshape(-1, 2))
    errors = equities(hands, read_range("any"), board) - list(held.values())
    print(json.dumps(cost | {"worst_error": abs(errors).max()}))


def count_pages(pdf):
    from pypdf import PdfReader

    print(len(PdfReader(pdf).pages))


def spots_that_fill(pages, members):
    """Prints how many spots make a report of just under so many pages, judged from a sample."""
    import foldsheet
    from foldsheet.analysis.sizing.sizing import Sizing
    from foldsheet.documents.report.builder import report_document
    from tests.support.group import write_group

    sample = 400
    Path("sample").mkdir(exist_ok=True)
    study = foldsheet.load(write_group(Path("sample"), sample, int(members)))
    print(sample * int(pages) // len(report_document(Sizing(study)).pages))


def solve(board, act, combinations):
    """Prints the CPU seconds and the exploitability of one game between wide ranges."""
    from random import Random

    import foldsheet
    from foldsheet.poker.cards.hands import hand_name
    from foldsheet.poker.cards.showdown import showdown
    from foldsheet.poker.solved import game_of
    from foldsheet.poker.solver import solution
    from foldsheet.study.grid import one_spot

    hands = showdown("", board, "", "70%", "").their_hands.tolist()
    mine, theirs = (
        ",".join(map(hand_name, Random(seed).sample(hands, int(combinations)))) for seed in (1, 2)
    )
    cards = {"board": board, "my_range": mine, "their_range": theirs, "act": act}
    spot = next(one_spot(foldsheet.load(**cards, pot=100, bet="3/4", stack=1000)).chunks()).spot(0)
    game, start = game_of(spot), time.process_time()
    gap = solution.solve(game).exploitability
    print(json.dumps([time.process_time() - start, gap]))


def zip_of_hands(count):
    """Files of the same six-handed hands, each time under new numbers."""
    import zipfile

    from scripts.made_up_hands import SIX_HANDED, history

    count, path = int(count), f"hands-{count}.zip"
    hands = [*history(min(count, 5000), SIX_HANDED)]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for start in range(0, count, len(hands)):
            text = "".join(hands[: count - start]).replace("Hand #", f"Hand #{start + 1}0000")
            archive.writestr(f"{start}.txt", text)
    print(path)


def pokerkit(count):
    """Prints the hands that it parses in a second of CPU, once it is loaded."""
    from pokerkit import HandHistory

    from scripts.made_up_hands import SIX_HANDED, history

    text = "".join(history(int(count), SIX_HANDED))
    start = time.process_time()
    parsed = sum(1 for _ in HandHistory.from_pokerstars(text, error_status=True))
    print(parsed / (time.process_time() - start))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
