import pytest

from foldsheet.printing.engines.browser_search import find_browser
from tests.support.needs import missing, require_pango


@pytest.fixture(autouse=True)
def _no_engine_forced(monkeypatch):
    monkeypatch.delenv("FOLDSHEET_PDF_ENGINE", raising=False)


@pytest.fixture
def browser():
    return find_browser() or missing("no Edge, Chrome or Chromium is installed")


@pytest.fixture(params=["weasyprint", "browser"])
def engine(request, monkeypatch):
    if request.param == "browser":
        request.getfixturevalue("browser")
    else:
        require_pango()
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", request.param)
    return request.param
