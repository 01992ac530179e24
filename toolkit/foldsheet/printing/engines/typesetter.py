"""Renders a batch with Typst, which comes as a wheel and needs nothing from the system."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson
import typst

from foldsheet.errors import FoldsheetError
from foldsheet.printing import fonts
from foldsheet.printing.engines.links import STAND_IN
from foldsheet.printing.engines.messages import undrawable
from foldsheet.printing.engines.printout import Batch, Bookmark, Rendering
from foldsheet.printing.engines.signing import signed

# Typst tries these before it looks through all the other fonts of the computer.
_FALLBACKS = ["DejaVu Sans", "Segoe UI", "Helvetica Neue", "Noto Sans"]
_NO_TEMPLATES = "Typst cannot follow your own templates. Unset FOLDSHEET_PDF_ENGINE to use them."
_PROBE = b"""#set document(title: "Probe")
#text(font: "Source Sans Pro", sys.inputs.words)"""


def render_in_typst(batch: Batch) -> Rendering:
    data = batch.printout.data(batch.pages)
    data |= {
        "fonts": [fonts.NAME, *_FALLBACKS],
        "link_prefix": None if batch.whole else STAND_IN,
    }
    encoded = orjson.dumps(data, default=tuple, option=orjson.OPT_SERIALIZE_NUMPY).decode()
    foreign = fonts.characters_lacking(encoded)
    assets = batch.printout.assets
    with TemporaryDirectory(prefix="foldsheet-") as folder:  # Typst can read nothing outside it
        for name, content in assets.items():
            Path(folder, name).write_bytes(content)
        # To list the computer's fonts is slow, and most documents need none of them.
        needs_others = bool(foreign) or b"text" in assets.get("logo.svg", b"")
        known = typst.Fonts(needs_others, needs_others, [folder])
        compiler = typst.Compiler(root=folder, font_paths=known)
        missing = _undrawable(compiler, foreign)
        pdf = _compiled(compiler, encoded, tagged=batch.whole)
    pdf = signed(pdf, {"/Producer": "Typst"})
    warnings = [*map(undrawable, missing), *[_NO_TEMPLATES] * batch.printout.has_own_templates]
    return Rendering(pdf, len(batch.pages), "en-GB", list(_bookmarks(data)), warnings)


def _compiled(compiler: typst.Compiler, data: str, *, tagged: bool) -> bytes:
    program = Path(__file__).with_name("pages.typ").read_bytes()
    pdf: Any
    if tagged:
        # PDF/UA forbids a missing character, for one. Such a PDF is tagged but makes no claim.
        with suppress(typst.TypstError):
            pdf = compiler.compile(program, sys_inputs={"data": data}, pdf_standards="ua-1")
            return bytes(pdf)
    try:
        pdf = compiler.compile(program, sys_inputs={"data": data}, pdf_tags=tagged)
    except typst.TypstError as error:
        raise FoldsheetError(f"Typst could not draw the pages: {error.message}.") from error
    return bytes(pdf)


def _undrawable(compiler: typst.Compiler, characters: list[str]) -> list[str]:
    """Typst tells of a missing character only by refusing to make PDF/UA."""

    def is_drawn(words: str) -> bool:
        try:
            compiler.compile(_PROBE, sys_inputs={"words": words}, pdf_standards="ua-1")
        except typst.TypstError:
            return False
        return True

    if not characters or is_drawn(" ".join(characters)):
        return []
    return [character for character in characters if not is_drawn(character)]


def _bookmarks(data: dict[str, Any]) -> Iterator[Bookmark]:
    for page, elements in enumerate(data["pages"]):
        for kind, *parts in elements:
            if kind == "paragraph" and parts[2]:
                _, y, level, _, size, *_, lines = parts
                label = "".join(words for runs in lines for words, *_ in runs)
                yield Bookmark(level, label, page, data["paper"][1] - y + size)
