"""Reports' workbooks, to read and to edit."""

from foldsheet.files.bundled import templates_folder
from foldsheet.poker.sizing import tried
from foldsheet.sizing import Sizing
from foldsheet.sources import read_source
from foldsheet.study.study import Study
from foldsheet.workbook.report import write_report_workbook
from tests.support.group import random_columns, sizing_of
from tests.support.spots import STATION, with_inputs

SPOTS = 24
MEMBERS = {"Member": ["Player 1", "player 1", "Player *", ">0"] * (SPOTS // 4)}


def written(sizing, path):
    write_report_workbook(sizing, path)
    return path


def type_in(sheet, row, header, value):
    column = [cell.value for cell in sheet[1]].index(header) + 1
    sheet.cell(row, column).value = value


def sizings():
    def grid(*opponents, **inputs):
        return Sizing(with_inputs(Study(opponents=opponents), inputs))

    return {
        "list": sizing_of(None, MEMBERS, **random_columns(SPOTS, 3)),
        "plain": grid(equity="0%,30%"),
        "assumed": grid(STATION, fold="station,balanced-10%", bet="1/2,all-in,2e", stack="150"),
        "outs": grid(STATION, fold="station", outs="9", facing="0,50", stack="170"),
        "ranges": Sizing(read_source(templates_folder() / "studies" / "study-group.toml")),
        "tournament": grid(
            STATION,
            fold="station",
            equity="20%,70%",
            stacks="14.5,39,25,20",
            payouts="50,30,20",
            pot="4",
            facing="0,2",
        ),
        "flags": sizing_of(
            {"fold": "40%", "equity": "30%", "realisation": "85%", "chip": "5", "drop": "1"},
            bet_times=[3, None, 2],
            facing=[10, None, None],
            opponent=["nit", None, "station"],
        ),
    }


def two_spots(tmp_path):
    sizing = sizing_of(
        {"bet": "1/3,2x"},
        bet_share=[1, 1],
        equity_given=[0.2, 0.2],
        fold_given=[None, None],
        opponent=["station", "station"],
    )
    return written(sizing, tmp_path / "two.xlsx")


def reverse_rows(sheet):
    """As sorting does: each formula moves with its row."""
    last = sheet.max_row
    for row in range(2, last + 1):
        sheet.move_range(f"A{row}:DZ{row}", rows=2 * (last - row) + 2, translate=True)
    sheet.move_range(f"A{last + 2}:DZ{2 * last}", rows=-last, translate=True)


def sizes(sizing, expression):
    """A figure of every size that counts."""
    comparison = sizing.comparison
    return comparison.of_size(expression)[comparison.of_size(tried.counts) > 0].tolist()


def spots(sizing, expression):
    return sizing.comparison.of_spot(expression).tolist()
