"""Reads the tables that ship with the package. `python -m scripts.card_tables` makes them."""

from functools import cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from foldsheet.errors import FoldsheetError

TABLES = ("plain", "flushes", "preflop")
TABLES_FOLDER = Path(__file__).with_name("tables")


@cache
def stored_table(name: str) -> NDArray[Any]:
    path = TABLES_FOLDER / f"{name}.npz"
    try:
        with np.load(path) as archive:
            return np.asarray(archive[name])
    except (OSError, EOFError, ValueError, BadZipFile) as error:
        raise FoldsheetError(f"{path} is missing or damaged. Install foldsheet again.") from error
