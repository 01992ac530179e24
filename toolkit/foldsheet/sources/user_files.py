"""Opens a user's file, or says why it cannot be opened."""

import math
from pathlib import Path

from foldsheet import limits
from foldsheet.errors import FoldsheetError
from foldsheet.files.unreadable import cannot_read


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise FoldsheetError(f"{path} is a folder. Give a study or a spot list inside it.")
        check_size(path, path.stat().st_size, "has")
        with path.open("rb") as file:
            data = file.read(limits.LIST_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise cannot_read(path, error) from None
    check_size(path, len(data), "has over")
    if not data:
        raise FoldsheetError(f"{path} is empty. Save it again, or give another file.")
    return data


def check_size(path: Path, size: int, verb: str) -> None:
    """Refuse a file that is too large. `verb` leads to its size, such as "unpacks to"."""
    if size > limits.LIST_BYTES:
        raise FoldsheetError(
            f"{path} {verb} {math.ceil(size / 2**20):,} MB, and the limit is "
            f"{limits.LIST_BYTES // 2**20} MB. Remove what is not needed, or split it."
        )
