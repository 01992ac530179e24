"""Media types of assets. The standard library's answer varies with the Windows registry."""

from base64 import b64encode
from pathlib import PurePosixPath

_BY_SUFFIX = {
    ".css": "text/css",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".otf": "font/otf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


def media_type(name: str) -> str:
    return _BY_SUFFIX.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")


def data_uri(name: str, content: bytes) -> str:
    return f"data:{media_type(name)};base64,{b64encode(content).decode('ascii')}"
