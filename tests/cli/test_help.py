"""The help, beside the manual's list of every command's flags."""

import re
from pathlib import Path

import pytest

from tests.support.command import succeed

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"(?ms)^## (\w+)\n(.*?)(?=^## |\Z)", MANUAL))
MOST_LINES = 66


def flags_of(command):
    """Each flag, and what it means."""
    return dict(re.findall(r"(?m)^\| `(--[a-z-]+)[^|]*\| (.+) \|$", SECTIONS[command]))


@pytest.mark.parametrize("name", sorted(SECTIONS.keys() - {"Inputs"}))
def test_help_is_short_and_names_every_flag(name):
    shown = succeed(f"{name} --help").out
    flags = {*flags_of(name), *(flags_of("Inputs") if "(#inputs)" in SECTIONS[name] else ())}
    of_one_chart = set() if name in ("build", "table") else {"--spr", "--streets", "--defenders"}
    assert flags - of_one_chart <= set(re.findall(r"--[a-z-]+", shown))
    assert len(shown.splitlines()) <= MOST_LINES


def test_help_all_explains_every_flag():
    shown = re.sub(r"\s", "", succeed("build --help-all").out)
    meanings = [*flags_of("build").values(), *flags_of("Inputs").values()]
    assert len(meanings) > 40
    explained = (re.sub(r"\s|Default:.*|Any of.*", "", each) for each in meanings)
    assert [each for each in explained if each not in shown] == []
