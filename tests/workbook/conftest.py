import shutil

import pytest

from foldsheet.study.columns import CHOOSABLE
from tests.support.workbooks import ALL_CHARTS, EVERY_WAY, MAIN_JOB, labelled_study, written


@pytest.fixture(scope="session")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbooks")
    return {
        "main": written(folder / "main.xlsx", MAIN_JOB),
        "small": written(folder / "small.xlsx", {"bet": "1/2,pot,2x", "equity": "10%,30%"}),
        "ladders": written(folder / "ladders.xlsx", {"equity": "20%"}, look=ALL_CHARTS),
        "ways": written(folder / "ways.xlsx", EVERY_WAY, look=ALL_CHARTS),
        "columns": written(
            folder / "columns.xlsx", {"equity": "0%,30%"}, columns=list(CHOOSABLE.values())
        ),
        "labels": written(folder / "labels.xlsx", study=labelled_study(), protect=True),
    }


@pytest.fixture
def copy_of(originals, tmp_path):
    return lambda name: shutil.copy(originals[name], tmp_path / f"{name}.xlsx")
