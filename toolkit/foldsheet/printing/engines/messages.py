"""The faults and warnings that the engines share."""

from collections.abc import Iterable

from foldsheet.errors import FoldsheetError


class NoEngineError(FoldsheetError):
    """The engine that a PDF needs is missing. Every other kind of file can still be written."""


def undrawable(character: str) -> str:
    shown = f'"{character}" ' if character.isprintable() else ""
    return (
        f"No font on this computer can draw {shown}(U+{ord(character):04X}), so the PDF shows a "
        "box in its place. Leave the character out, or install a font that has it."
    )


def refused_fetch(address: str, assets: Iterable[str]) -> FoldsheetError:
    offered = ", ".join(sorted(assets)) or "none"
    return FoldsheetError(
        f"A template asks for {address}, but printing loads only its own files ({offered}). "
        "Take it out of the template, or embed it as a data: URI."
    )
