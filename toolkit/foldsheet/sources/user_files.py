"""Opens a user's file, or says why it cannot be opened."""

import math
from difflib import get_close_matches
from pathlib import Path

from foldsheet import limits
from foldsheet.errors import FoldsheetError


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise FoldsheetError(f"{path} is a folder. Give a study or a spot list inside it.")
        check_size(path, path.stat().st_size, "has")
        with path.open("rb") as file:
            data = file.read(limits.LIST_BYTES + 1)  # a pipe has no size to ask for
    except FileNotFoundError:
        raise missing_file(path) from None
    except OSError as error:
        raise FoldsheetError(
            f"{path} cannot be read: {error.strerror}. "
            "Check its name and permissions, and close any program that has it open."
        ) from None
    check_size(path, len(data), "has over")
    if not data:
        raise FoldsheetError(f"{path} is empty. Save it again, or give another file.")
    return data


def missing_file(path: Path) -> FoldsheetError:
    return FoldsheetError(f"{path} does not exist. {_nearest(path)}")


def check_size(path: Path, size: int, verb: str) -> None:
    if size > limits.LIST_BYTES:
        raise FoldsheetError(
            f"{path} {verb} {math.ceil(size / 2**20):,} MB, and the limit is "
            f"{limits.LIST_BYTES // 2**20} MB. Remove what is not needed, or split it."
        )


def _nearest(path: Path) -> str:
    try:
        names = {each.name.casefold(): each.name for each in path.parent.iterdir()}
    except OSError:
        names = {}
    near = get_close_matches(path.name.casefold(), names, n=1, cutoff=0.75)
    return f"Did you mean {names[near[0]]}?" if near else "Check its name and its folder."
