"""Finds out how a text file was saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from foldsheet.errors import FoldsheetError, warn

SAVE_AS_UTF8 = "Save it again as UTF-8."
_MARKS = {  # UTF-32 comes first, as one of its marks begins like UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = "cp1252"
_LATIN_PAGES = (_WESTERN, "cp1250", "mac_roman", "cp850")  # the likeliest first
_OTHER_PAGES = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gbk", "cp949", "cp950"]
_SAMPLE_BYTES = 2**16
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FOREIGN_WORD = re.compile(r"[A-Za-z]*(?:[^\x00-\x7f][A-Za-z]*)+")
_USUAL_SIGNS = "€£¥¢¼½¾×°–—‘’“”„«»…•·§\xa0"


def encoding_of(data: bytes, path: Path) -> str:
    """A file's encoding, with a warning if it was guessed. A file that is not text is refused."""
    encoding = unicode_encoding(data)
    if encoding and not _decoded(data, encoding):
        raise FoldsheetError(f"{path} is damaged: it is not all in one encoding. {SAVE_AS_UTF8}")
    sample = data[:_SAMPLE_BYTES].decode(encoding or "latin-1", errors="replace")
    if len(_CONTROL.findall(sample)) > len(sample) / 50 or "\0" in sample:
        raise FoldsheetError(f"{path} is not a text file, or it is damaged. {SAVE_AS_UTF8}")
    return encoding or _code_page(data, path)


def unicode_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:_SAMPLE_BYTES]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 5:
        return "utf-16-be" if even > odd else "utf-16-le"
    is_utf8 = data.isascii() or data.startswith(codecs.BOM_UTF8) or _decoded(data, "utf-8")
    return "utf-8-sig" if is_utf8 else None


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding) or " "
    except UnicodeError:
        return None


def _code_page(data: bytes, path: Path) -> str:
    lines = dict.fromkeys(line for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(list(lines)[:500])
    encoding = _latin_page(sample) or _other_page(sample) or _WESTERN
    text = _decoded(b"\n".join(lines), encoding)
    if text is None or _has_utf8_line(list(lines)):
        raise FoldsheetError(f"{path} is in no single encoding that is known. {SAVE_AS_UTF8}")
    for word in _FOREIGN_WORD.findall(text[:_SAMPLE_BYTES]):
        if any(sign not in _USUAL_SIGNS and not sign.isascii() for sign in word):
            warn(
                f'{path} does not say how its letters are encoded. Read as {encoding}, it has "'
                f'{word[:30]}". If that is wrong, save it again as UTF-8.'
            )
            break
    return encoding


def _has_utf8_line(lines: list[bytes]) -> bool:
    """Whether files in two encodings were joined. Other scripts can pass for UTF-8 by chance."""
    latin = re.compile(rb"[A-Za-z]\xc3[\x80-\xbf]|\xe2\x82\xac")
    return any(latin.search(line) and _decoded(line, "utf-8") for line in lines)


def _latin_page(sample: bytes) -> str | None:
    """The first code page that gives likely words. A detector needs more than a few names."""
    for encoding in _LATIN_PAGES:
        text = _decoded(sample, encoding)
        if text and all(map(_is_likely, _FOREIGN_WORD.findall(text))):
            return encoding
    return None


def _is_likely(word: str) -> bool:
    if re.search(r"[a-z][€£¥¢¼½¾×°•§„]+[a-z]|^[£¥][a-z]{3}", word):
        return False
    for part in filter(None, re.split(f"[{_USUAL_SIGNS}]", word)):
        is_cased = part.islower() or part.isupper() or part[1:].islower() or part.isascii()
        is_latin = all(unicodedata.name(sign, "").startswith("LATIN") for sign in part)
        if not (is_cased and is_latin) or re.search(r"[^\x00-\x7f]{4}|^[^\x00-\x7f]{2,}$", part):
            return False
    return True


def _other_page(sample: bytes) -> str | None:
    from charset_normalizer import from_bytes

    words = b" ".join(re.findall(rb"(?:[\x80-\xff][\x40-\x7e]?)+", sample))
    best = from_bytes(words, cp_isolation=_OTHER_PAGES).best()
    return best.encoding if best else None
