"""The Opponents sheet, in a coach's workbook and in a report's."""

import openpyxl
import pytest

import foldsheet
from tests.support.spreadsheets import named

STUDY = """
[opponents.reg]
calls = { pot = "KQ, set" }

[opponents.rock]
fold = { "1/2" = "0%", pot = "60%" }
"""
SPOT = {"hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,KJ,77", "fold": "reg,rock"}


@pytest.mark.parametrize("command", [foldsheet.build, foldsheet.report])
def test_an_opponent_with_only_calls_is_not_shown_to_never_fold(command, tmp_path):
    (study := tmp_path / "table.toml").write_text(STUDY, encoding="utf-8")
    [path] = command(study, **SPOT, bet="1/2,pot", out=tmp_path, format="xlsx")
    workbook = openpyxl.load_workbook(path)
    for block in "opponent_folds", "generated_opponent_folds":
        for reg, rock, *_ in named(workbook, block):
            assert (reg.value, reg.number_format.split(";")[-1]) == (0, '"see Cards"')
            assert rock.number_format == "0.0%"
    spot = SPOT | {"bet": "pot"}
    back, given = (set(foldsheet.table(each, **spot).fold.round(6)) for each in (path, study))
    assert back == given == {round(4 / 9, 6), 0.6}
