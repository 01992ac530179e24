"""Reads a PDF back, to prove that its text is all there and all legible.

pages = printed(foldsheet.build, tmp_path, pot=60)
assert layout_faults(pages) == []
assert "66.7%" in pages[0].words
"""

import ctypes
import math
from dataclasses import dataclass

import numpy as np
import pypdfium2
from pypdfium2 import raw

LEAST_MARGIN = 28  # points: 10 mm
_DESCENT = 0.273  # of the size, below the baseline
_WORD_GAP, _LINE_GAP = 1.2, 3  # points
_GRAZE = 0.3  # of the narrower letter, which kerning may overlap


@dataclass
class PrintedPage:
    number: int
    width: float
    height: float
    letters: list  # each with its text, size, font and box, without the spaces
    boxes: list  # the words, in the order in which they were drawn

    @property
    def words(self):
        return [box["text"] for box in self.boxes]

    @property
    def text(self):
        """On one line."""
        return " ".join(self.words)


def printed(job, folder, *source, **settings):
    """The pages of the first PDF that the job writes."""
    return read_pages(job(*source, out=folder, format="pdf", **settings)[0])


def read_pages(path):
    pages = []
    for number, page in enumerate(pypdfium2.PdfDocument(path.read_bytes()), 1):
        drawn = list(_characters(page))
        letters = [letter for letter in drawn if letter["text"].strip()]
        pages.append(PrintedPage(number, *page.get_size(), letters, _words(drawn)))
    return pages


def _characters(page):
    text, height = page.get_textpage(), page.get_height()
    box, matrix, font = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    for index in range(text.count_chars()):
        if raw.FPDFText_IsGenerated(text.raw, index):
            continue
        raw.FPDFText_GetLooseCharBox(text.raw, index, box)
        raw.FPDFText_GetCharOrigin(text.raw, index, x, y)
        raw.FPDFText_GetMatrix(text.raw, index, matrix)
        raw.FPDFText_GetFontInfo(text.raw, index, font, len(font), None)
        size = raw.FPDFText_GetFontSize(text.raw, index) * math.hypot(matrix.c, matrix.d)
        bottom = height - y.value + _DESCENT * size
        is_hyphen = raw.FPDFText_IsHyphen(text.raw, index)  # at the end of a line
        yield {
            "text": "-" if is_hyphen else chr(raw.FPDFText_GetUnicode(text.raw, index)),
            "size": round(size, 2),
            "fontname": font.value.decode(),
            "x0": x.value,
            "x1": box.right,
            "top": bottom - size,
            "bottom": bottom,
            "baseline": y.value,
        }


def _words(characters):
    words, last = [], None
    for letter in characters:
        if letter["text"].isspace():
            last = None
            continue
        if (
            last
            and last["size"] == letter["size"]
            and last["x0"] <= letter["x0"] <= last["x1"] + _WORD_GAP
            and abs(last["top"] - letter["top"]) <= _LINE_GAP
        ):
            words[-1] |= {"text": words[-1]["text"] + letter["text"], "x1": letter["x1"]}
        else:
            words.append(dict(letter))
        last = letter
    return words


def layout_faults(pages, least_size=8, margin=LEAST_MARGIN):
    """A sentence on each letter that is too small, in the margin, or on top of another."""
    return [
        f"page {page.number}: {letter['text']!r} at {letter['x0']:.0f}, {letter['top']:.0f} {fault}"
        for page in pages
        for letter, fault in _faults(page, least_size, margin)
    ]


def _faults(page, least_size, margin):
    for letter in page.letters:
        if letter["size"] < least_size - 0.05:
            yield letter, f"is {letter['size']:.1f} pt"
        edges = (
            letter["x0"],
            letter["top"],
            page.width - letter["x1"],
            page.height - letter["bottom"],
        )
        if min(edges) < margin:
            yield letter, "is in the margin"
    letters = sorted(page.letters, key=lambda letter: letter["top"])
    left, right, top, bottom = (
        np.array([letter[side] for letter in letters]) for side in ("x0", "x1", "top", "bottom")
    )
    # Each letter is paired with the later ones that begin above its foot.
    counts = np.maximum(0, np.searchsorted(top, bottom - 1) - np.arange(len(letters)) - 1)
    one = np.repeat(np.arange(len(letters)), counts)
    other = one + 1 + np.arange(len(one)) - np.repeat(np.cumsum(counts) - counts, counts)
    across = np.minimum(right[one], right[other]) - np.maximum(left[one], left[other])
    narrower = np.minimum(right[one] - left[one], right[other] - left[other])
    for index in np.unique(one[across > np.maximum(1.5, _GRAZE * narrower)]):
        yield letters[index], "overlaps another letter"
