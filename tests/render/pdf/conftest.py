import pytest

from tests.support.needs import require_pango


@pytest.fixture(autouse=True)
def _no_engine_forced(monkeypatch):
    monkeypatch.delenv("FOLDSHEET_PDF_ENGINE", raising=False)


@pytest.fixture(params=["weasyprint", pytest.param("browser", marks=pytest.mark.browser)])
def engine(request, monkeypatch):
    if request.param == "browser":
        request.getfixturevalue("browser")
    else:
        require_pango()
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", request.param)
    return request.param
