"""Tells a logo's kind from its content, whatever its name says."""

import gzip
import io
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from foldsheet import limits
from foldsheet.errors import FoldsheetError, warn
from foldsheet.phrasing import and_more
from foldsheet.style.logo.faults import EXPORT_AGAIN, UnusableLogoError
from foldsheet.style.logo.raster import prepare_raster, raster_kind

_MOST_NAMED = 3
_GZIP = b"\x1f\x8b"
_BEFORE_XML = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"  # byte order marks and white space


@dataclass(frozen=True)
class Logo:
    data: bytes = field(repr=False)
    kind: Literal["png", "jpeg", "svg"]
    aspect: float  # width / height


def read_logo(path: Path) -> Logo:
    mend = "Give the path of a PNG, JPEG or SVG file."
    try:
        if path.exists() and not path.is_file():
            raise FoldsheetError(f"The logo {path} is not a file. {mend}")
        with path.open("rb") as file:
            data = file.read(limits.LOGO_BYTES + 1)
    except FileNotFoundError:
        raise FoldsheetError(f"The logo {path} does not exist. {mend}") from None
    except OSError as error:
        raise FoldsheetError(f"The logo {path} cannot be read: {error.strerror}. {mend}") from error
    return logo_from_bytes(data, str(path))


def logo_from_bytes(data: bytes, place: str) -> Logo:
    """`place` names the logo in messages. The data of a `Logo` passes through unchanged."""
    try:
        return _logo(_unpacked(data), place)
    except UnusableLogoError as fault:
        raise FoldsheetError(f"The logo {place} {fault}") from None


def _unpacked(data: bytes) -> bytes:
    packed = data.startswith(_GZIP) and len(data) <= limits.LOGO_BYTES
    if packed:
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.LOGO_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise UnusableLogoError(f"is damaged. {EXPORT_AGAIN}") from None
    if len(data) > limits.LOGO_BYTES:
        raise UnusableLogoError(
            f"{'unpacks to' if packed else 'is'} more than {limits.LOGO_BYTES // 2**20} MB. "
            "Export it as a PNG about 1,000 pixels wide."
        )
    return data


def _logo(data: bytes, place: str) -> Logo:
    if kind := raster_kind(data):
        prepared, aspect = prepare_raster(data, kind)
        return Logo(prepared, kind, aspect)
    if not data.lstrip(_BEFORE_XML).startswith(b"<"):
        what = "is not a PNG, JPEG or SVG picture" if data else "is empty"
        raise UnusableLogoError(f"{what}. {EXPORT_AGAIN}")

    from foldsheet.style.logo.svg import prepare_svg

    prepared, aspect, left_out = prepare_svg(data)
    if left_out:
        named = ", ".join(left_out[:_MOST_NAMED]) + and_more(len(left_out) - _MOST_NAMED)
        warn(
            f"The logo {place} may not load or run anything, so it is drawn without "
            f"{named}. If it looks wrong, export it as a PNG."
        )
    return Logo(prepared, "svg", aspect)
