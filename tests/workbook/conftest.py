import shutil

import pytest

from tests.support.workbooks import EVERY_WAY, MAIN_JOB, OPPONENTS, labelled_list, written


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbooks")
    return {
        "main": written(folder / "main.xlsx", **MAIN_JOB),
        "small": written(folder / "small.xlsx", bet="1/2,pot,2x", equity="10%,30%"),
        "ladders": written(folder / "ladders.xlsx", equity="20%", charts="all"),
        "ways": written(folder / "ways.xlsx", OPPONENTS, **EVERY_WAY, charts="all"),
        "columns": written(folder / "columns.xlsx", equity="0%,30%", columns="all"),
        "labels": written(folder / "labels.xlsx", labelled_list(folder), protect=True),
    }


@pytest.fixture
def copy_of(originals, tmp_path):
    return lambda name: shutil.copy(originals[name], tmp_path / f"{name}.xlsx")
