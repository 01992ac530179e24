"""Bad input and each limit: one clear message, and nothing written."""

from pathlib import Path

import pytest

from tests.support.command import attempt, succeed

TRACEBACK_SETTING = "FOLDSHEET_TRACEBACK"
BAD_FLAGS = {
    "--pot -5": '--pot: "-5" is out of range. Pot must be from 0',
    "--pot 0": "--pot 0 with --facing 0. The pot must be above 0",
    "--equity 120%": '--equity: "120%" is out of range',
    "--fold nan": '--fold: "nan" cannot be read as fold. Write it like 40%',
    "--bet huge": '--bet: "huge" cannot be read as bet. Write it like',
    "--equity 40%..0%:5%": '--equity: "40%..0%:5%" is an empty range',
    "--pot 1,000": "Write 1000",
    "--facing 50 --bet 20": "--bet 20 with --facing 50",
    "--paper a3": '--paper: "a3" is not known',
    "--accent nope": '--accent: "nope" is not a colour',
    "--charts mfd": "Did you mean mdf?",
    "--format doc": '--format: "doc" is not known',
    "--format ,": "--format names no format",
    "--name ../x": "holds a folder",
    "--pott 5": "--pott",
    "--pot 0..1e12:1": "may have 100,000",
    "--pot 1e999999999": "far out of range",
    "--pot 1..9999:1 --bet 11..9999:1": "may have 50,000,000",
}


@pytest.mark.parametrize("flags", BAD_FLAGS)
def test_a_bad_flag(flags):
    outcome = attempt(f"build {flags}")
    assert (outcome.code, outcome.out, list(Path().iterdir())) == (2, "", [])
    assert BAD_FLAGS[flags] in outcome.err
    assert outcome.err.count("Error") == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("build --pot 1..13000:1", ["1,053,000", "csv"]),
        ("build --rake 0%..25%:0.01% --equity 0", ["500", "pages", "xlsx"]),
        ("report --pot 1..5000:1 --equity 0", ["500", "pages"]),
        ("drill --questions 0", ["--questions"]),
        ("drill --questions 1000000", ["--questions"]),
        ("report --by member", ["--by"]),
    ],
)
def test_work_beyond_a_limit_is_refused_with_the_way_out(line, words):
    outcome = attempt(line)
    assert (outcome.code, list(Path().iterdir())) == (2, [])
    assert [word for word in words if word not in outcome.err.lower()] == [], outcome.err


def test_all_bad_flags_are_named_at_once():
    said = attempt("build --pot x --fold y --layout z").err
    assert [flag for flag in ("--pot", "--fold", "--layout") if flag not in said] == []


@pytest.mark.parametrize("line", ["build {}", "table {}", "report {}", "drill {}", "verify {}"])
@pytest.mark.parametrize("name", ["absent.toml", "damaged.xlsx"])
def test_a_bad_file(line, name):
    Path("damaged.xlsx").write_bytes(b"PK\x03\x04 and no more")
    outcome = attempt(line.format(name))
    assert (outcome.code, Path("outputs").exists()) == (1, False)
    assert name in outcome.err
    assert "fault of its own" not in outcome.err


@pytest.mark.parametrize("flags", ["--pot 00", "--pot 0", "--pot --bet 5", "--stack", "--pot=05"])
def test_an_amount_that_the_shell_ate(flags):
    outcome = attempt(f"spot {flags}")
    assert outcome.code == 2
    assert "single quotes, as in '$100'" in outcome.err


def test_an_amount_that_the_shell_may_have_eaten():
    assert "--bet .50 is read as 0.50. If you typed a $ sign" in succeed("spot --bet .50").err
    assert "$" not in succeed("spot --pot 0 --facing 1 --rake-cap 0 --rake 5%").err


def test_a_warning_is_said_once():
    said = succeed("build --bet 0.5 --format csv,html").err
    assert said.count("Warning: --bet 0.5 is read as 0.5 chips") == 1


def test_a_fault_of_our_own_shows_a_traceback_only_on_request(monkeypatch):
    monkeypatch.setattr("msgspec.json.encode", lambda *_, **__: 1 / 0)
    monkeypatch.delenv(TRACEBACK_SETTING, raising=False)
    outcome = attempt("spot --json")
    assert outcome.code == 1
    assert "ZeroDivisionError" in outcome.err
    assert TRACEBACK_SETTING in outcome.err
    monkeypatch.setenv(TRACEBACK_SETTING, "1")
    with pytest.raises(ZeroDivisionError):
        attempt("spot --json")
