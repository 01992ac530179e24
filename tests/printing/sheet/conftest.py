import pytest

from foldsheet.printing.engines.browser_search import find_browser
from tests.support.needs import missing, require_pango


@pytest.fixture
def weasyprint(monkeypatch):
    require_pango()
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "weasyprint")


@pytest.fixture
def browser():
    return find_browser() or missing("no Edge, Chrome or Chromium is installed")
