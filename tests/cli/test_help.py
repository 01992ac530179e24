import re

import pytest
import typer.main

from foldsheet.cli.app import make_app
from tests.support.command import succeed

COMMANDS = typer.main.get_command(make_app()).commands
MOST_LINES = 66


@pytest.mark.parametrize("name", COMMANDS)
def test_help_is_short_and_names_every_flag(name):
    shown = succeed(f"{name} --help").out
    flags = {each.opts[0] for each in COMMANDS[name].params if each.param_type_name == "option"}
    assert flags <= set(re.findall(r"--[a-z-]+", shown))
    assert len(shown.splitlines()) <= MOST_LINES


def test_help_all_explains_every_flag():
    shown = re.sub(r"\s", "", succeed("build --help-all").out)
    assert all(re.sub(r"\s", "", each.help) in shown for each in COMMANDS["build"].params)
