import doctest
import re
import subprocess
import sys
from inspect import signature
from pathlib import Path
from typing import get_args

import numpy as np
import pandas as pd
import pytest

import foldsheet
from tests.support.command import succeed


def test_the_typed_keywords_are_the_commands_flags():
    [typed] = get_args(signature(foldsheet.load).parameters["settings"].annotation)
    shown = re.findall(r"(?m)(?:^  |(?<=\w)[,/] | / )--([a-z-]+)", succeed("build --help-all").out)
    others = {"out", "name", "force", "format", "columns", "protect", "colour", "help", "help_all"}
    assert typed.__annotations__.keys() == {flag.replace("-", "_") for flag in shown} - others


def test_the_public_names_are_documented_and_no_others_show():
    assert dir(foldsheet) == sorted(foldsheet.__all__)
    assert [name for name in foldsheet.__all__ if not getattr(foldsheet, name).__doc__] == []
    assert not hasattr(foldsheet, "Grid")
    assert doctest.testmod(foldsheet) == (0, 2)


def test_importing_loads_nothing_slow():
    code = "import sys, foldsheet; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_spot_is_the_commands():
    spot = foldsheet.spot(pot=100, bet="2/3", equity=0.2, fold=40)
    line = "spot --pot 100 --bet 2/3 --equity 20% --fold 40%"
    assert spot == succeed(line, "--json").json
    assert f"{spot}\n" == succeed(line).out


def test_a_frame_is_the_csv():
    frame = foldsheet.table(pot=np.arange(1, 251), stack=[40, "none"], fold=None)
    [path] = foldsheet.build(pot="1..250:1", stack="40,none", format="csv")
    read = pd.read_csv(path, dtype={"facing_verdict": str}).fillna({"facing_verdict": ""})
    pd.testing.assert_frame_equal(frame, read)


def test_columns_and_charts():
    assert list(foldsheet.table(columns=["mdf", "bet"])) == ["mdf", "bet"]
    chart = foldsheet.table(chart="multiway", bet="pot", defenders=2)
    assert list(chart["each_defends"]) == [pytest.approx(1 - 0.5**0.5)]
    assert "independent" in chart.attrs["caveat"]


def test_a_study_is_a_source_that_keywords_go_over():
    study = foldsheet.load(pot=[20, 45], bet="pot", equity=0, title="Mine")
    assert isinstance(study, foldsheet.Study)
    assert list(foldsheet.table(study, bet="1/2")["bet"]) == [10, 22.5]
    assert list(foldsheet.table(study)["bet"]) == [20, 45]


def test_a_workbook_is_written_verified_and_read_back():
    [path] = foldsheet.build(pot=60, out=Path("a/b"), name="c", format=["xlsx"], protect=True)
    assert (path, foldsheet.verify(path)) == (Path("a/b/c.xlsx"), [])
    pd.testing.assert_frame_equal(foldsheet.table(path), foldsheet.table(pot=60))


def test_equity():
    equity = foldsheet.equity("AhKh", "Qh7h2c", range="QQ,JJ:0.1")
    assert equity == pytest.approx(0.30168, abs=5e-6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: foldsheet.spot(rake_cap=-1), '^rake_cap: "-1" is out of range'),
        (lambda: foldsheet.spot(pott=1), "^pott: there is no such input. Did you mean pot"),
        (lambda: foldsheet.spot(facing=50, bet=20), "^bet 20 with facing 50"),
        (lambda: foldsheet.spot(defenders=2), "^defenders serves only the multiway chart"),
        (lambda: foldsheet.table(100), "give inputs by name"),
        (lambda: foldsheet.table(columns="x"), '^columns: "x"'),
        (lambda: foldsheet.build(paper="a3"), '^paper: "a3"'),
        (lambda: foldsheet.build(format="csv", out="."), "another name or out, or pass force=True"),
    ],
)
def test_messages_name_keywords(call, message):
    Path("foldsheet.csv").write_text("mine", encoding="utf-8")
    with pytest.raises(foldsheet.FoldsheetError, match=message):
        call()


def test_a_doubt_is_a_warning():
    with pytest.warns(foldsheet.FoldsheetWarning, match="^bet 0.5 is read as 0.5 chips"):
        foldsheet.spot(bet=0.5)
