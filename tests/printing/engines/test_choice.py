import sys

import pytest
from pypdf import PdfReader

from foldsheet import FoldsheetError
from foldsheet.printing.engines import NoEngineError, browser_search, diagnose, find_engine
from foldsheet.printing.engines.installing import install_commands
from tests.printing.engines.pages import output_of, printed
from tests.support.needs import require_pango

# WeasyPrint itself is left alone, so that it prints its real banner.
NO_PANGO = """
import cffi
def dlopen(self, name, *flags):
    raise OSError(f"cannot load library {name!r}: no such file")
cffi.FFI.dlopen = dlopen
"""
NO_BROWSER = "import shutil\nshutil.which = lambda program: None\n"


def program(path, script):
    if sys.platform == "win32":
        pytest.skip("needs a shell script")
    path.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def test_importing_loads_no_heavy_library(tmp_path):
    code = "import sys\nprint({'PIL', 'pypdf', 'pypdfium2', 'weasyprint'} & set(sys.modules))"
    assert output_of(tmp_path, code) == "set()\n"


def test_weasyprint_comes_first():
    require_pango()
    assert find_engine().description == "WeasyPrint"


def test_without_pango_the_browser_prints_and_no_banner_shows(browser, tmp_path):
    code = NO_PANGO + "printed(Path())\nprint(find_engine().description)"
    assert output_of(tmp_path, code) == f"the browser at {browser}\n"
    assert "Heading 1" in PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()


def test_with_neither_the_install_commands_are_given(tmp_path, monkeypatch):
    monkeypatch.delenv("FOLDSHEET_BROWSER", raising=False)
    code = """
try:
    printed(Path())
except NoEngineError as error:
    print(error)
print([(part.works, part.mend) for part in diagnose()])
"""
    said, commands = output_of(tmp_path, NO_PANGO + NO_BROWSER + code), install_commands()
    assert said.startswith("A PDF needs either Pango or a browser.")
    assert f"  {commands.pango}\n" in said
    assert f"  {commands.browser}\n" in said
    assert said.endswith(f"{[(False, commands.pango), (False, ''), (False, commands.browser)]}\n")
    assert not (tmp_path / "sheet.pdf").exists()


def test_the_diagnosis_of_a_full_installation(browser):
    require_pango()
    weasyprint, _, found = diagnose()
    assert weasyprint.works
    assert "Pango 1." in weasyprint.detail
    assert (found.works, found.detail) == (True, str(browser))


@pytest.mark.parametrize(("system", "word"), [("win32", "pacman"), ("darwin", "brew")])
def test_each_system_has_its_own_command(monkeypatch, system, word):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        commands = install_commands()
    assert word in commands.pango


def test_a_misspelt_engine(monkeypatch):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browsr")
    with pytest.raises(FoldsheetError, match=r"PDF_ENGINE is browsr\. Did you mean browser"):
        find_engine()


def test_a_browser_setting_that_names_no_program(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    monkeypatch.setenv("FOLDSHEET_BROWSER", str(tmp_path / "absent"))
    with pytest.raises(NoEngineError, match=r"FOLDSHEET_BROWSER is .*absent, which is not a"):
        find_engine()


def test_a_browser_off_the_path_is_found_in_its_usual_place(monkeypatch, tmp_path):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    program(edge, "")
    monkeypatch.delenv("FOLDSHEET_BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    on_windows = browser_search.usual_places("win32")
    monkeypatch.setattr(browser_search, "usual_places", lambda system: on_windows)
    assert browser_search.find_browser() == edge


def test_a_browser_that_fails_is_quoted(monkeypatch, tmp_path):
    broken = program(tmp_path / "broken", "echo Headless mode is disallowed; exit 1")
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    monkeypatch.setenv("FOLDSHEET_BROWSER", str(broken))
    with pytest.raises(FoldsheetError, match=r"broken made no PDF \(Headless mode is disallowed\)"):
        printed(tmp_path)
