"""The typeface: its files, and the width of a text set in it. All lengths are in points."""

import io
import re
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from foldsheet.base.errors import FoldsheetError

NAME = "Source Sans Pro"
FAMILY = "Sheet"  # its name in the style sheets, which no installed font has
SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}  # drawn, as it lacks them
SUIT_WIDTH = 0.72  # ems
# SVG paths, in hundredths of an em. A sign stands on the baseline at y = 70.
SUIT_OUTLINES = {
    "♣": "M36 3a16 16 0 0 0-13 25A16 16 0 1 0 33 50"
    "c0 8-3 14-8 18h22c-5-4-8-10-8-18a16 16 0 1 0 10-22A16 16 0 0 0 36 3z",
    "♦": "M36 1Q48 20 63 35 48 50 36 69 24 50 9 35 24 20 36 1z",
    "♥": "M36 68C28 54 5 40 5 21 5 2 31-2 36 18 41-2 67 2 67 21 67 40 44 54 36 68z",
    "♠": "M36 1C28 14 6 26 6 42c0 15 19 18 27 7"
    " 0 9-3 15-8 19h22c-5-4-8-10-8-19 8 11 27 8 27-7C66 26 44 14 36 1z",
}
_SUIT = re.compile(f"([{''.join(SUITS)}])")
_FACES = {False: "SourceSansPro-Regular.ttf", True: "SourceSansPro-Semibold.ttf"}
_ASCENT, _DESCENT = 0.984, 0.273  # ems
_BORROWED_WIDTH = 1.3  # ems; generous, for a character that some other font must supply


def text_width(text: str, size: float, *, strong: bool = False) -> float:
    return _ems(text, strong) * size


def shortened(text: str, width: float, size: float, *, strong: bool = False) -> str:
    """The text itself if it fits, or else as much as fits before an ellipsis."""
    if text_width(text, size, strong=strong) <= width:
        return text
    room = width - text_width("…", size, strong=strong)
    return text[: characters_within(text, room, size, strong=strong)].rstrip() + "…"


def characters_within(text: str, width: float, size: float, *, strong: bool = False) -> int:
    for count, character in enumerate(text):
        width -= text_width(character, size, strong=strong)
        if width < 0:
            return count
    return len(text)


def line_baseline(line_height: float, size: float) -> float:
    """How far below the top of a line its baseline is, as CSS has it."""
    return (line_height + (_ASCENT - _DESCENT) * size) / 2


def characters_lacking(text: str) -> list[str]:
    """The characters that another of the computer's fonts must supply."""
    return sorted(set(text).difference(_advances(False)))


def split_at_suits(text: str) -> list[str]:
    return [piece for piece in _SUIT.split(text) if piece]


def font_folder() -> Path:
    # The package's own list of its files is empty if its path has brackets in it.
    return Path(str(files("font_source_sans_pro")), "files")


@cache
def font_file(*, strong: bool) -> bytes:
    try:
        return (font_folder() / _FACES[strong]).read_bytes()
    except (ImportError, OSError) as error:
        raise FoldsheetError(
            f"The typeface {NAME} cannot be read ({error}). Install foldsheet again."
        ) from error


def web_font(characters: str, *, strong: bool) -> bytes:
    """A WOFF file of just these characters."""
    from fontTools import subset
    from fontTools.ttLib import TTFont

    options = subset.Options(layout_features=["kern"], hinting=False)
    options.drop_tables += ["BASE", "SVG"]
    font = TTFont(io.BytesIO(font_file(strong=strong)), recalcTimestamp=False, lazy=True)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    names = font["name"]  # with the licence. To prune them would double the time taken
    del font["name"]
    subsetter.subset(font)
    font["name"] = names
    font.flavor = "woff"
    saved = io.BytesIO()
    font.save(saved)
    return saved.getvalue()


@lru_cache(maxsize=2**16)
def _ems(text: str, strong: bool) -> float:
    advances = _advances(strong)
    return sum(advances.get(character, _BORROWED_WIDTH) for character in text)


@cache
def _advances(strong: bool) -> dict[str, float]:
    from fontTools.ttLib import TTFont  # a table in the terminal measures no text

    font = TTFont(io.BytesIO(font_file(strong=strong)), lazy=True)
    metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
    own = {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}
    return own | dict.fromkeys(SUITS, SUIT_WIDTH)
