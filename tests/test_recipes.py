"""Applies the recipes of docs/architecture.md to a copy of the package, and uses the result."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from tests.support.web_pages import box_faults, pages_in, text_of

ROOT = Path(__file__).parents[1]
STORED = sorted((ROOT / "tests/workbook/format-1").glob("*.xlsx"))
# One process runs every command, as each start takes seconds.
_SERVE = """
import dataclasses, json, sys
from tests.support.command import attempt
for line in sys.stdin:
    print(json.dumps(dataclasses.astuple(attempt("", *json.loads(line)))), flush=True)
"""
_PATCH = re.compile(r'^```diff title="([^"]+)"\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """Runs a command of the package as it is with every recipe applied."""
    home = tmp_path_factory.mktemp("grown")
    for folder in ("toolkit", "templates"):
        shutil.copytree(ROOT / folder, home / folder)
    for name, patch in _PATCH.findall((ROOT / "docs/architecture.md").read_text(encoding="utf-8")):
        lines = patch.splitlines(keepends=True)
        before, after = ("".join(each[1:] for each in lines if each[0] != sign) for sign in "+-")
        path = home / "toolkit/foldsheet" / name
        source = path.read_text(encoding="utf-8")
        assert source.count(before) == 1, f"the recipe no longer fits {name}"
        path.write_text(source.replace(before, after), encoding="utf-8")

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    settings = os.environ | {"PYTHONPATH": os.pathsep.join([str(home / "toolkit"), str(ROOT)])}
    with subprocess.Popen(
        [sys.executable, "-c", _SERVE], cwd=home, env=settings, **pipes
    ) as server:

        def run(*arguments):
            print(json.dumps([*map(str, arguments)]), file=server.stdin, flush=True)
            code, out, err = json.loads(server.stdout.readline())
            assert code == 0, err
            return out

        yield run


def test_a_new_quantity_is_a_result(grown):
    assert json.loads(grown("spot", "--equity", "20%", "--json"))["return_on_risk"] == 0.3


def test_a_new_input_counts_from_both_seats_and_is_a_column(grown, tmp_path):
    assert (
        json.loads(grown("spot", "--pot=20", "--facing=10", "--tip=5", "--json"))["facing_mdf"]
        == 0.6
    )
    (spots := tmp_path / "spots.csv").write_text("Pot,Bet,Toke\n20,10,5\n", encoding="utf-8")
    assert grown("table", spots, "--columns=mdf", "--format=csv").split() == ["mdf", "0.6"]


def test_every_output_has_the_new_chart_and_states_the_new_input(grown, tmp_path):
    grown("build", "--charts=beat-check", "--tip=1.75", "--format=xlsx,html", "--out", tmp_path)
    grown(
        "build",
        "--charts=beat-check",
        "--tip=1.75",
        "--format=html",
        "--layout=cards",
        "--name=cards",
        "--out",
        tmp_path,
    )
    for name in ("foldsheet.html", "cards.html"):
        pages = pages_in((tmp_path / name).read_text("utf-8"))
        assert box_faults(pages) == []
        text = text_of(*pages)
        assert "for a bet to beat a check?" in text
        assert "tip 1.75" in text.lower()
        assert "No rake" not in text
    workbook = openpyxl.load_workbook(tmp_path / "foldsheet.xlsx")
    assert "Beat a check" in workbook.sheetnames
    assert {"in_tip", "game_tip"} <= workbook.defined_names.keys()
    grown("verify", tmp_path / "foldsheet.xlsx")


def test_stored_workbooks_are_still_sound_and_readable(grown):
    grown("verify", *STORED)
    assert len(grown("table", STORED[0], "--format=csv").splitlines()) == 1 + 81
