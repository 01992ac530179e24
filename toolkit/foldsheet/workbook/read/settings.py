"""Reads the settings for printing, on About."""

from dataclasses import replace

from foldsheet.errors import SpellingError
from foldsheet.sources.print_settings import with_setting
from foldsheet.study.study import Study
from foldsheet.style.logo import Logo, logo_from_bytes
from foldsheet.workbook.layout.names import ABOUT_KEY, SETTING_LABELS, setting_name
from foldsheet.workbook.read.findings import Finding, as_text
from foldsheet.workbook.read.saved_book import SavedBook


def read_settings(book: SavedBook, study: Study, findings: list[Finding]) -> Study:
    look = replace(study.look, logo=_logo(book))
    for key in SETTING_LABELS:
        area, value = book.area(setting_name(key)), book.named(setting_name(key)).value
        if area and value not in (None, ""):
            try:
                look = with_setting(look, key, as_text(value))
            except SpellingError as error:
                findings.append(Finding(area.sheet, area.local, str(error)))
    return replace(study, look=look)


def _logo(book: SavedBook) -> Logo | None:
    """The first picture on About."""
    title = book.title_of(ABOUT_KEY)
    drawings = book.related(book.sheets[title], "drawing") if title else []
    for picture in (each for drawing in drawings for each in book.related(drawing, "image")):
        if picture.lower().endswith((".png", ".jpeg", ".jpg")):
            return logo_from_bytes(book.read(picture), f"in {book.path}")
    return None
