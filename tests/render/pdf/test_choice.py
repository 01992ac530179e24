import re
import sys

import pytest
from pypdf import PdfReader

from foldsheet import FoldsheetError
from foldsheet.render.pdf import engines  # to take engines away
from tests.render.pdf.pages import own_templates, printed
from tests.support.command import attempt, finish, start, succeed
from tests.support.needs import require_pango

# WeasyPrint itself is left alone, so that it prints its real banner.
NO_PANGO = """
import cffi
def dlopen(self, name, *flags):
    raise OSError(f"cannot load library {name!r}: no such file")
cffi.FFI.dlopen = dlopen
"""


def program(path, script):
    if sys.platform == "win32":
        pytest.skip("needs a shell script")
    path.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
    path.chmod(0o755)
    return path


def test_a_csv_alone_loads_no_library_for_printing(tmp_path):
    report = "import atexit, sys\natexit.register(lambda: print('Loaded:', *sys.modules))\n"
    done = finish(start("build --format csv", before=report, cwd=tmp_path))
    loaded = set(done.out.partition("Loaded:")[2].split())
    assert (done.code, "numpy" in loaded) == (0, True)
    assert {"PIL", "pikepdf", "typst", "weasyprint"} & loaded == set()


def test_the_engine_suits_the_document(browser, monkeypatch):
    require_pango()
    assert re.search("PNG through Typst .* --templates through WeasyPrint", succeed("doctor").prose)
    monkeypatch.setattr(engines, "weasyprint_fault", lambda: "cannot load library")
    assert re.search(
        "PNG through Typst .* --templates through the browser", succeed("doctor").prose
    )


def test_a_computer_without_typst_prints_from_html(monkeypatch):
    require_pango()
    monkeypatch.setattr(engines, "find_spec", lambda name: None)
    assert "PNG through WeasyPrint" in succeed("doctor").prose


def test_without_pango_the_browser_prints_templates_and_no_banner_shows(browser, tmp_path):
    own_templates(tmp_path)
    line = "build --charts mdf --format pdf --templates own --name sheet --out ."
    done = finish(start(line, before=NO_PANGO, cwd=tmp_path))
    assert (done.code, "WeasyPrint" in done.out + done.err) == (0, False)
    assert "Heading 1" in PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text()


def test_a_browser_is_kept_from_starting_again_as_another_user(browser, monkeypatch, tmp_path):
    script = f'case "$*" in *--do-not-de-elevate*) exec "{browser}" "$@";; esac'
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    monkeypatch.setenv("FOLDSHEET_BROWSER", str(program(tmp_path / "elevated", script)))
    assert len(PdfReader(printed(tmp_path)).pages) == 1


def test_a_misspelt_engine(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browsr")
    with pytest.raises(FoldsheetError, match=r"PDF_ENGINE is browsr\. Did you mean browser"):
        printed(tmp_path)


def test_a_browser_setting_that_names_no_program(monkeypatch, tmp_path):
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    monkeypatch.setenv("FOLDSHEET_BROWSER", str(tmp_path / "absent"))
    with pytest.raises(FoldsheetError, match=r"FOLDSHEET_BROWSER is .*absent, which is not a"):
        printed(tmp_path)


def test_a_browser_off_the_path_is_found_in_its_usual_place(monkeypatch, tmp_path):
    edge = tmp_path / "Microsoft/Edge/Application/msedge.exe"
    edge.parent.mkdir(parents=True)
    program(edge, "")
    monkeypatch.delenv("FOLDSHEET_BROWSER", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
    on_windows = engines.usual_places("win32")
    monkeypatch.setattr(engines, "usual_places", lambda system: on_windows)
    assert engines.find_browser() == edge


def test_a_browser_that_fails_is_quoted(monkeypatch, tmp_path):
    broken = program(tmp_path / "broken", "echo Headless mode is disallowed; exit 1")
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "browser")
    monkeypatch.setenv("FOLDSHEET_BROWSER", str(broken))
    with pytest.raises(FoldsheetError, match=r"broken made no PDF \(Headless mode is disallowed\)"):
        printed(tmp_path)
    outcome = attempt("doctor")
    assert outcome.code == 1
    assert "no PDF and PNG" in outcome.prose
    assert "through" not in outcome.prose
