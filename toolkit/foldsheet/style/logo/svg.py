"""Makes an SVG self-contained, so that drawing it loads nothing and runs nothing."""

import math
import re
from base64 import b64decode, b64encode
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, tostring

from foldsheet.style.logo.faults import EXPORT_AGAIN, UnusableLogoError
from foldsheet.style.logo.raster import decode, raster_kind
from foldsheet.style.logo.svg_links import vetted_css
from foldsheet.style.logo.svg_parsing import FOREIGN, SVG, XLINK, parse_svg

_ACTIVE = {"audio", "embed", "foreignobject", "handler", "iframe", "object", "script", "video"}
_NEVER_PRINTED = {"animate", "animatemotion", "animatetransform", "metadata", "set"}
_FONT_SIGNATURES = (b"wOFF", b"wOF2", b"OTTO", b"\0\1\0\0")
_DEEPEST_EMBEDDING = 3
_PIXELS_PER = {
    "": 1,
    "px": 1,
    "pt": 4 / 3,
    "pc": 16,
    "em": 16,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
}


def prepare_svg(data: bytes) -> tuple[bytes, float, list[str]]:
    """The cleaned SVG, its aspect, and what had to be left out."""
    left_out: list[str] = []
    try:
        root = _Cleaner(left_out).cleaned(data)
    except RecursionError:
        raise UnusableLogoError(f"has styles that nest too deeply. {EXPORT_AGAIN}") from None
    aspect = _settle_size(root)
    return _written(root), aspect, list(dict.fromkeys(left_out))


class _Cleaner:
    def __init__(self, left_out: list[str], depth: int = 0) -> None:
        self.left_out = left_out
        self.depth = depth  # of SVGs within data: URIs

    def cleaned(self, data: bytes) -> Element:
        root = parse_svg(data)
        self._clean(root)
        return root

    def _clean(self, element: Element) -> bool:
        """Clean an element and all within it, and say whether it may stay."""
        tag = element.tag.lower()
        if tag in _ACTIVE:
            # Illustrator keeps its private data in a foreignObject that no other program draws.
            if "requiredExtensions" not in element.attrib:
                self.left_out.append(f"<{element.tag}>")
            return False
        if tag in _NEVER_PRINTED or ":" in tag:
            return False
        if tag == "style":
            element.text = vetted_css("".join(element.itertext()), self._vet)
            del element[:]
        for name, value in list(element.attrib.items()):
            if name.startswith((FOREIGN, "on", "xml:base")) or (tag == "a" and "href" in name):
                del element.attrib[name]
            elif name not in ("href", "xlink:href", "src"):
                element.set(name, vetted_css(value, self._vet))
            elif address := self._vet(value):
                element.set(name, address)
            else:
                return False
        element[:] = [child for child in element if self._clean(child)]
        return True

    def _vet(self, address: str) -> str | None:
        address = address.strip()
        if address.startswith("#"):
            return address
        if address.lower().startswith("data:"):
            return self._vet_embedded(address)
        if address:
            self.left_out.append(address[:60])
        return None

    def _vet_embedded(self, uri: str) -> str | None:
        """Go by the content, as WeasyPrint does, and not by the type that the URI claims."""
        header, _, body = uri.partition(",")
        try:
            content = unquote_to_bytes(body)
            if header.lower().endswith("base64"):
                content = b64decode(content + b"==")
            if kind := raster_kind(content):
                decode(content, kind)
                return _data_uri(f"image/{kind}", content)
            if content.startswith(_FONT_SIGNATURES):
                return _data_uri("application/octet-stream", content)
            if self.depth < _DEEPEST_EMBEDDING:
                inner = _Cleaner(self.left_out, self.depth + 1).cleaned(content)
                return _data_uri("image/svg+xml", _written(inner))
        except (UnusableLogoError, ValueError):
            pass
        self.left_out.append(f"an embedded file ({header[:40]})")
        return None


def _data_uri(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode('ascii')}"


def _written(root: Element) -> bytes:
    root.attrib.update({"xmlns": SVG, "xmlns:xlink": XLINK})
    return tostring(root, encoding="unicode").encode("utf-8")


def _settle_size(root: Element) -> float:
    """Give the root a viewBox, without which it would be cropped and not scaled. Return aspect."""
    width, height = _pixels(root.get("width", "")), _pixels(root.get("height", ""))
    box = [_pixels(number) for number in re.split(r"[\s,]+", root.get("viewBox", "").strip())]
    has_box = len(box) == 4 and box[2] and box[3]
    if width and height:
        if not has_box:
            root.set("viewBox", f"0 0 {width:g} {height:g}")
        return width / height
    if has_box:
        return box[2] / box[3]
    raise UnusableLogoError(f"has no viewBox, and no width and height. {EXPORT_AGAIN}")


def _pixels(length: str) -> float:
    """Zero for anything but a positive, absolute length."""
    number = length.strip().rstrip("cimnptxe")
    try:
        pixels = float(number) * _PIXELS_PER[length.strip().removeprefix(number)]
    except (KeyError, ValueError):
        return 0
    return pixels if math.isfinite(pixels) and pixels > 0 else 0
