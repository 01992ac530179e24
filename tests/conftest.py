import gc
import os

import pytest
from hypothesis import settings

from tests.support.needs import missing, require_program

# As the command does. With several workers, NumPy's threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Reading workbooks and PDFs makes millions of small objects, and searching them so often is slow.
gc.set_threshold(200_000)


@pytest.fixture(scope="session")
def libreoffice():
    return require_program("soffice")


@pytest.fixture(scope="session")
def browser():
    from foldsheet.render.pdf.engines import find_browser

    return find_browser() or missing("no Edge, Chrome or Chromium is installed")


def pytest_itemcollected(item):
    """A test that uses one of these fixtures gets its mark, so that `make quick` leaves it out."""
    for program in ("libreoffice", "browser"):
        if program in item.fixturenames:
            item.add_marker(program)


@pytest.fixture(scope="session")
def phones(browser):
    from tests.support.phones import launched

    with launched(browser) as opener:
        yield opener


@pytest.fixture
def phone(phones, tmp_path):
    """Opens a page's text in Chromium at 375 px. An error in a script fails the test."""
    yield lambda text, **settings: phones.open(text, tmp_path, **settings)
    assert phones.close_all() == []
