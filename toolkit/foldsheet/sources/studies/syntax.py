"""Reads TOML as people type it, and explains what cannot be read."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from foldsheet.base.errors import MOST_PROBLEMS_LISTED, FoldsheetError, refuse_all
from foldsheet.sources.user_files import decoded, read_bytes
from foldsheet.study.values.spellings import quoted

_PATH = re.compile(r'^(\s*(?:spots|logo|templates)\s*=\s*["“”„])([^"“”]*)')
_SOUND_ESCAPE = re.compile(r"\\\\|\\u[0-9A-Fa-f]{4}")
_PLAIN_SIGNS = str.maketrans("“”„‟‘’\xa0\ufeff", '""""\'\'  ')  # as word processors change them
_LONG_TEXT = re.compile(r"""=\s*("{3}|'{3}).*?\1""", re.DOTALL)
_KEY = r"""(?:[\w-]+|"[^"]*"|'[^']*')"""
_DOTTED = rf"{_KEY}(?:\s*\.\s*{_KEY})*"


class TomlFile:
    def __init__(self, path: Path) -> None:
        text = decoded(read_bytes(path), path)
        if text.startswith("{\\rtf"):
            raise FoldsheetError(f"{path} was saved as rich text. Save it again as plain text.")
        lines = [_with_literal_path(line) for line in re.split(r"\r\n|\r|\n", text)]
        self.content = _parsed(lines, path)
        self._lines = _key_lines(lines)

    def line_of(self, keys: tuple[str, ...]) -> int:
        """Where a key stands, or else the nearest table around it; 0 if that is not known."""
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return self._lines.get(keys, 0)


def _with_literal_path(line: str) -> str:
    """In a Windows path, \\n begins a name. It is no line break."""
    found = _PATH.match(line)
    if not found or "\\" not in _SOUND_ESCAPE.sub("", found[2]):
        return line
    return found[1] + found[2].replace("\\", "\\\\") + line[found.end() :]


def _parsed(lines: list[str], path: Path) -> dict[str, Any]:
    """Find every bad line, by mending or blanking each one that the parser stops at."""
    content: dict[str, Any] = {}
    problems: list[str] = []
    while len(problems) < MOST_PROBLEMS_LISTED:
        try:
            content = tomllib.loads("\n".join(lines) + "\n")
            break
        except (RecursionError, ValueError) as error:
            reason = str(error)
        at = re.search(r"at line (\d+)", reason)
        if at is None or (index := int(at[1]) - 1) >= len(lines):
            problems.append("at its end: a bracket or a quotation mark is never closed.")
            break
        line, lines[index] = lines[index], lines[index].translate(_PLAIN_SIGNS)
        if lines[index] == line:
            problems.append(f"line {at[1]}: {quoted(line)} {_explained(line, reason)}")
            if not _stands_alone(line):
                break
            lines[index] = ""
    refuse_all(str(path), problems)
    return content


def _stands_alone(line: str) -> bool:
    return "=" in line and all(
        line.count(left) == line.count(right) for left, right in zip("[{", "]}", strict=True)
    )


def _explained(line: str, error: str) -> str:
    key, equals, value = (part.strip() for part in line.partition("="))
    value = re.sub(r"\s+#.*", "", value)
    if re.search("overwrite|twice|Duplicate", error):
        return "repeats a name. Keep only one."
    if "\\" in line:
        return "has a backslash. Put the text in single quotation marks, or use / in a path."
    if line.count('"') % 2:
        return 'has a quotation mark that is not closed. Put """ around a text of several lines.'
    if re.fullmatch(r'"[^"]* "[^",]+".*"', value):
        return 'has quotation marks within a text. Put """ before and after the whole text.'
    if key.startswith("["):
        return 'is not a heading. Write it like [grid] or [opponents."loose caller"].'
    if not equals or not value:
        return "cannot be read. Write a setting like pot = 100, and begin a comment with #."
    if not re.fullmatch(_DOTTED, key, re.ASCII):
        return f'needs quotation marks around its name, as in "{key}" = {value}.'
    if value.startswith("{"):
        return 'cannot be read. Write it on one line, like { "1/3" = "15%", pot = "30%" }.'
    if not re.search("[\"']", value):
        items = ", ".join(f'"{item.strip()}"' for item in value.strip("[]").split(","))
        mend = f"[{items}]" if value.startswith("[") else f'"{value}"'
        return f"needs quotation marks around all but plain numbers. Write {key} = {mend}."
    return (
        "cannot be read. Check the commas, brackets and quotation marks here and in the line "
        'above. A list is like ["1/3", "pot"].'
    )


def _without_long_texts(lines: list[str]) -> list[str]:
    """A text of several lines may hold what looks like a heading or a setting."""
    emptied = _LONG_TEXT.sub(lambda text: "=" + "\n" * text[0].count("\n"), "\n".join(lines))
    return emptied.split("\n")


def _key_lines(lines: list[str]) -> dict[tuple[str, ...], int]:
    """The keys of the second [[name]] begin with "name" and "2"."""
    found: dict[tuple[str, ...], int] = {}
    table: tuple[str, ...] = ()
    counts: Counter[str] = Counter()
    for number, line in enumerate(_without_long_texts(lines), start=1):
        if heading := re.match(rf"\s*(\[+)\s*({_DOTTED})\s*\]", line):
            counts[heading[2]] += 1
            place = [str(counts[heading[2]])] if heading[1] == "[[" else []
            keys = table = (*_keys(heading[2]), *place)
        elif setting := re.match(rf"\s*({_DOTTED})\s*=", line):
            keys = table + _keys(setting[1])
        else:
            continue
        for length in range(len(keys)):
            found.setdefault(keys[: length + 1], number)
    return found


def _keys(dotted: str) -> tuple[str, ...]:
    return tuple(key.strip("\"'") for key in re.findall(_KEY, dotted))
