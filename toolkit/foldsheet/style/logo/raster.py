"""Brings a PNG or JPEG to the one form that every engine and spreadsheet draws alike."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Literal

from foldsheet import limits
from foldsheet.style.logo.faults import EXPORT_AGAIN, UnusableLogoError

if TYPE_CHECKING:
    from PIL.Image import Image

RasterKind = Literal["png", "jpeg"]

LONGEST_SIDE = 1200  # pixels: 10 cm at 300 dots per inch
_PLAIN_MODES = ("L", "RGB", "RGBA")
_NOT_PLAIN = {"exif", "icc_profile", "loop", "mp", "transparency", "xmp"}


def raster_kind(data: bytes) -> RasterKind | None:
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png"
    return "jpeg" if data.startswith(b"\xff\xd8\xff") else None


def prepare_raster(data: bytes, kind: RasterKind) -> tuple[bytes, float]:
    """The picture upright, in sRGB and no larger than print needs, and its aspect."""
    from PIL import ImageOps

    picture = decode(data, kind)
    is_plain = picture.mode in _PLAIN_MODES and _NOT_PLAIN.isdisjoint(picture.info)
    if is_plain and max(picture.size) <= LONGEST_SIDE:
        return data, picture.width / picture.height

    with warnings.catch_warnings(), suppress(OSError, SyntaxError, TypeError, ValueError):
        warnings.simplefilter("ignore")  # damaged EXIF does not spoil the picture
        ImageOps.exif_transpose(picture, in_place=True)
    picture = _in_srgb(picture)
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    picture.info.clear()  # which also keeps a photograph's location out of the handout
    saved = io.BytesIO()
    picture.save(saved, kind, quality=92, subsampling=0)
    return saved.getvalue(), picture.width / picture.height


def decode(data: bytes, kind: RasterKind) -> "Image":
    from PIL import Image

    too_large = UnusableLogoError(
        f"has more than {limits.LOGO_PIXELS:,} pixels. Export it about 1,000 pixels wide."
    )
    try:
        with warnings.catch_warnings(), _truncation_refused():
            warnings.simplefilter("ignore")  # Pillow's own limit is looser than ours
            picture = Image.open(io.BytesIO(data), formats=[kind.upper()])
            if picture.width * picture.height > limits.LOGO_PIXELS:
                raise too_large
            picture.load()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise UnusableLogoError(f"is a damaged {kind.upper()}. {EXPORT_AGAIN}") from None
    return picture


@contextmanager
def _truncation_refused() -> Iterator[None]:
    """Importing WeasyPrint tells Pillow, for the whole process, to accept half a picture."""
    from PIL import ImageFile

    accepted, ImageFile.LOAD_TRUNCATED_IMAGES = ImageFile.LOAD_TRUNCATED_IMAGES, False
    try:
        yield
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = accepted


def _in_srgb(picture: "Image") -> "Image":
    from PIL import ImageCms

    profile = picture.info.get("icc_profile")
    if picture.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip to white
        return picture.point(lambda level: level / 257).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode != "CMYK":
        picture = picture.convert(mode)
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # a profile that does not fit is ignored
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                picture, io.BytesIO(profile), srgb, outputMode=mode
            )
            picture = converted or picture
    return picture if picture.mode == mode else picture.convert(mode)
