import pytest

from tests.support.needs import require_pango


@pytest.fixture
def weasyprint(monkeypatch):
    require_pango()
    monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", "weasyprint")
