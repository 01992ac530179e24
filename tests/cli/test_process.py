"""The command as a process: its pipes, its terminal and what it loads."""

import os
import shutil
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import pytest
from pypdf import PdfReader

from tests.support.command import finish, start, succeed, with_pip_alone
from tests.support.needs import require_pango

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")

TELL_MODULES = "import atexit, sys\natexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
BAR_AT_ONCE = "from foldsheet.cli import console\nconsole.SECONDS_BEFORE_A_BAR = 0\n"


def in_a_terminal(line, before=""):
    ours, theirs = os.openpty()
    settings = os.environ | {"TERM": "xterm"}
    with start(line, before=before, stdout=theirs, stderr=theirs, env=settings) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal with an error
            while piece := os.read(ours, 4096):
                shown += piece
    os.close(ours)
    assert process.returncode == 0, shown
    return shown.decode()


@pytest.mark.parametrize(
    ("line", "needless"),
    [
        ("--help", {"pandas", "rich", "openpyxl", "jinja2", "weasyprint"}),
        ("spot", {"pandas", "rich", "openpyxl", "jinja2", "weasyprint"}),
        (
            "build --format xlsx,csv,html",
            {"pandas", "rich", "weasyprint", "foldsheet.workbook.audit"},
        ),
    ],
)
def test_nothing_slow_is_loaded_needlessly(line, needless):
    outcome = finish(start(line, before=TELL_MODULES))
    assert outcome.code == 0
    assert set(outcome.err.split()) & {"typer", *needless} == {"typer"}


def test_the_version():
    assert succeed("--version").out == f"foldsheet {version('foldsheet')}\n"


def test_the_shell_completes_choices():
    asking = {"COMP_WORDS": "foldsheet table --chart m", "COMP_CWORD": "3"}
    outcome = finish(start("", env=os.environ | asking | {"_FOLDSHEET_COMPLETE": "complete_bash"}))
    assert outcome.out.split() == ["mdf", "multiway"]


@pytest.mark.parametrize("kind", ["text", "csv"])
def test_a_reader_that_stops_early_ends_it_quietly(kind):
    process = start(f"table --pot 1..100000:1 --format {kind}")
    assert process.stdout.readline()
    process.stdout.close()
    outcome = finish(process)
    assert (outcome.code, outcome.err) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a device that is always full")
def test_output_that_cannot_be_written_is_an_error():
    with Path("/dev/full").open("wb") as full:
        outcome = finish(start("table", stdout=full))
    assert outcome.code == 1
    assert outcome.err == "Error: Cannot write the output: No space left on device.\n"


@posix_only
def test_closed_streams_do_not_stop_a_build():
    process = start("build --format csv", preexec_fn=lambda: os.closerange(1, 3))
    assert finish(process).code == 0
    assert Path("outputs/foldsheet.csv").read_bytes().startswith(b"pot,bet,")


def test_a_pipe_gets_utf8_whatever_the_locale():
    Path("a.csv").write_text("member,pot,bet\nGracz Ł,9,3\n", encoding="utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
    assert "Gracz Ł" in finish(start("table a.csv --format markdown", env=os.environ | plain)).out


def test_a_console_that_is_not_utf8_gets_plain_signs():
    settings = os.environ | {"PYTHONIOENCODING": "ascii"}
    spot = finish(start("spot --pot €90 --bet 1/3", env=settings), "ascii")
    assert "= 0% x 120 - (1 - 0%) x 30 = -EUR30" in spot.out
    chart = finish(start("table --chart mdf --bet 1/3,125%", env=settings), "ascii")
    assert [line[:18] for line in chart.out.splitlines() if "%" in line] == [
        "1/3 pot      33.33",
        "1 1/4x pot  125.00",
    ]


@posix_only
def test_a_bar_shows_only_for_long_work_in_a_terminal():
    line = "build --format csv --pot 1..250:1 --columns pot"
    assert "Writing rows" in in_a_terminal(line, BAR_AT_ONCE)
    assert "Writing rows" not in finish(start(line, before=BAR_AT_ONCE)).err
    assert "Writing rows" not in in_a_terminal(line, BAR_AT_ONCE.replace("= 0", "= 600"))


@posix_only
def test_data_cannot_act_on_a_terminal():
    Path("a.csv").write_text("note,pot,bet\na\x9b2Jb,9,3\n", encoding="utf-8")
    assert "\x9b" not in in_a_terminal("table a.csv --format json")


def test_pip_alone_is_enough_for_every_file(tmp_path):
    outcome = finish(start("build --format xlsx,pdf,png", env=with_pip_alone(tmp_path)))
    assert (outcome.code, outcome.out) == (0, "")
    assert "Pango" not in outcome.err
    assert PdfReader("outputs/foldsheet.pdf").metadata.producer.startswith("Typst")
    assert Path("outputs/foldsheet-2.png").exists()


def test_when_templates_cannot_be_printed_all_else_is_written(tmp_path):
    Path("mine/pages").mkdir(parents=True)
    Path("mine/pages/own.css").touch()
    line = "build --templates mine --format xlsx,pdf,csv,html,png"
    outcome = finish(start(line, env=with_pip_alone(tmp_path)))
    assert (outcome.code, outcome.out) == (1, "")
    assert "FOLDSHEET_BROWSER" in outcome.err
    suffixes = sorted(path.suffix for path in Path("outputs").glob("foldsheet*"))
    assert suffixes == [".csv", ".html", ".xlsx"]
    assert "foldsheet.xlsx" in outcome.err


def test_the_doctor_is_content_with_pip_alone(tmp_path):
    outcome = finish(start("doctor", env=with_pip_alone(tmp_path)))
    assert outcome.code == 0
    assert "ok PDF and PNG through Typst" in outcome.prose
    assert "no PDFs with --templates" in outcome.prose


def test_the_doctor_asks_for_no_browser_where_pango_loads(monkeypatch):
    require_pango()
    monkeypatch.delenv("FOLDSHEET_PDF_ENGINE", raising=False)
    monkeypatch.setenv("FOLDSHEET_BROWSER", "absent")
    outcome = succeed("doctor")
    assert "ok PDFs with --templates through WeasyPrint" in outcome.prose
    assert {line.split()[0] for line in outcome.out.splitlines()} == {"ok"}


def test_an_install_path_with_brackets(tmp_path):
    import font_source_sans_pro

    site = tmp_path / "Poker [2026]"
    fonts = Path(font_source_sans_pro.__file__).parent
    shutil.copytree(fonts, site / fonts.name, ignore=shutil.ignore_patterns("*.otf", "*It.ttf"))
    before = f"import sys; sys.path.insert(0, {str(site)!r})\n"
    settings = os.environ | {"FOLDSHEET_PDF_ENGINE": "typst"}
    assert finish(start("build --charts mdf --format pdf", before=before, env=settings)).code == 0

    (site / fonts.name / "files/SourceSansPro-Semibold.ttf").unlink()
    outcome = finish(start("doctor", before=before, env=settings))
    assert outcome.code == 1
    assert "no Font" in outcome.prose
    assert "no PDF and PNG" in outcome.prose
