import pytest

from tests.sources.files import saved


@pytest.fixture
def listed(tmp_path):
    """Saves its lines as a spot list."""
    return lambda *lines: saved(tmp_path / "spots.csv", "\n".join(lines) + "\n")


@pytest.fixture
def studied(tmp_path):
    """Saves its lines as a study, beside that list."""
    return lambda *lines: saved(tmp_path / "study.toml", "\n".join(lines) + "\n")
