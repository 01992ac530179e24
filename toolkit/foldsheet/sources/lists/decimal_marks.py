"""Tells decimal separators from thousands separators: 1,250.50 is 1.250,50 in much of the world."""

import re
from collections.abc import Iterable

from foldsheet.base.errors import SpellingError
from foldsheet.sources.sheets.cells import Cell
from foldsheet.study.values.spellings import quoted

_OTHER = {".": ",", ",": "."}
_ALIKE = str.maketrans("23456789", "1" * 8)  # only a number's shape matters here
_LONGEST_NUMBER = 100
_PLAIN = re.compile(r"\d*(?:\.\d\d?)?")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:[\s'’]\d{3})+(?![\d/])")
_SEPARATED = re.compile(r"\d*(?:[.,]\d+)+")
_EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])(?:\d{2,3}\1)*\d{3}(?:(?!\1)[.,]\d+)?")


def decimal_marks(cells: Iterable[Cell]) -> set[str]:
    """The decimal separators that these cells show beyond doubt."""
    shapes = {cell.translate(_ALIKE) for cell in cells if isinstance(cell, str)}
    texts = "\n".join(_unspaced(shape[:_LONGEST_NUMBER]) for shape in shapes)
    return {mark for number in _SEPARATED.findall(texts) if (mark := _decimal_mark(number))}


def with_point(text: str, usual: str | None, *, may_be_thousands: bool) -> str:
    """The text with a decimal point and no grouping. `usual` is the list's decimal separator."""
    if len(text) > _LONGEST_NUMBER or _PLAIN.fullmatch(text):
        return text

    def plain(found: re.Match[str]) -> str:
        number = found[0]
        mark = _decimal_mark(number)
        if _EITHER.fullmatch(number):
            is_scaled = re.match(r"\s*([x×km]\b|%|pot)", found.string[found.end() :].lower())
            mark = usual if may_be_thousands and not is_scaled else number[-4]
            if mark is None and "," in number and re.search("[$£]", text):
                mark = "."
            if mark is None:
                whole, decimal = re.sub("[.,]", "", number), number + "0"
                raise SpellingError(
                    f"{quoted(text)} could mean {whole} or a little over {number[:-4]}, and the "
                    f"rest of the list does not show which. Write {whole} or {decimal}."
                )
        return number.replace(_OTHER[mark], "").replace(mark, ".") if mark else number

    return _SEPARATED.sub(plain, _unspaced(text))


def _unspaced(text: str) -> str:
    return _SPACED.sub(lambda found: re.sub(r"\D", "", found[0]), text)


def _decimal_mark(number: str) -> str | None:
    """A number's decimal separator. None if it could be either, or the text is no number."""
    marks = [sign for sign in number if sign in _OTHER]
    if len(marks) == 1:
        return None if _EITHER.fullmatch(number) else marks[0]
    grouped = _GROUPED.fullmatch(number)
    return _OTHER[grouped[1]] if grouped else None
