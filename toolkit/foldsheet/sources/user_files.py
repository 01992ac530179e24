"""Opens a user's file and turns its bytes into text, or says why it cannot."""

import math
import re
from pathlib import Path

from foldsheet.base import limits
from foldsheet.base.errors import FoldsheetError, warn
from foldsheet.base.files.paths import cannot_read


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


_SAVE_AS_UTF8 = "Save it again as UTF-8."
# What editors and spreadsheets save. A few names are too little to tell rarer ones from these.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (*range(1250, 1259), 874, 932, 949)),
    *("gb18030", "big5", "mac_roman"),
]


def encoding_of(data: bytes) -> str | None:
    """None if it is not text. ASCII counts as UTF-8, since `data` may be only a file's start."""
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS, compat_names=False
    )["encoding"]
    return "utf-8" if found == "ascii" else found


def decoded(data: bytes, path: Path) -> str:
    """A whole file's text, with a warning if any of its letters was guessed."""
    encoding = encoding_of(data)
    if encoding is None:
        raise FoldsheetError(f"{path} is not a text file, or it is damaged. {_SAVE_AS_UTF8}")
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise FoldsheetError(
            f"{path} is damaged: it is not all in {encoding}. {_SAVE_AS_UTF8}"
        ) from None
    if not encoding.startswith("utf") and (word := _word_beyond_ascii(text)):
        warn(
            f"{path} does not say how its letters are encoded. Read as {encoding}, it has "
            f'"{word[:30]}". If that is wrong, save it again as UTF-8.'
        )
    return text


def _word_beyond_ascii(text: str) -> str | None:
    words = (found[0] for found in re.finditer(r"[^\W\d]+", text))
    return next((word for word in words if word.isalpha() and not word.isascii()), None)
