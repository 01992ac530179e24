import sys

import pytest
from PIL import Image

import foldsheet
from tests.support.command import attempt, succeed


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def test_every_path_may_begin_at_the_home_folder(home):
    Image.new("RGB", (4, 2)).save(home / "logo.png")
    succeed("new ~/game.toml")
    succeed("build ~/game.toml --format xlsx --out ~/out --logo ~/logo.png --templates ~")
    succeed("verify ~/out/game.xlsx")
    assert foldsheet.verify("~/out/game.xlsx") == []
    assert list(home.parent.iterdir()) == [home]


def test_a_name_that_begins_with_a_tilde_is_only_a_name(home):
    (home.parent / "~spots.csv").write_text("pot,bet\n60,30\n", encoding="utf-8")
    assert list(foldsheet.table("~spots.csv")["bet"]) == [30]
    assert "~$spots.xlsx does not exist" in attempt("table '~$spots.xlsx'").err


@pytest.mark.parametrize(
    ("system", "path", "typed"),
    [
        ("linux", "my game.toml", "'my game.toml'"),
        ("win32", r"games\a.toml", r"games\a.toml"),
        ("win32", "a&b.toml", '"a&b.toml"'),
        ("win32", "a;b(1).toml", '"a;b(1).toml"'),
        ("win32", r"my games\a.toml", r'"my games\a.toml"'),
    ],
)
def test_a_command_is_quoted_for_its_system(home, monkeypatch, system, path, typed):
    succeed("new first.toml")  # so that nothing is first loaded for the wrong system
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", system)
        said = succeed("new", path).err
    assert said.splitlines()[-1] == f"  foldsheet build {typed}"


def test_a_wildcard_that_the_shell_left(home):
    for name in "ab":
        succeed(f"build --bet pot --equity 0 --charts mdf --format xlsx --out x[1] --name {name}")
    (home.parent / "x[1]/~$a.xlsx").touch()
    assert succeed("verify x[1]/*.xlsx").err.count("is sound") == 2
    assert "a.xlsx, b.xlsx" in attempt("table x[1]/*.xlsx").err
    outcome = attempt("verify *.xlsx x[1]/b.xlsx")
    assert outcome.code == 1
    assert "No file matches" in outcome.err
    assert "b.xlsx is sound" in outcome.err
