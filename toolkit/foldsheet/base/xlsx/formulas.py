"""Reads a formula's text, however a program spells its numbers, spaces, brackets and sheets."""

import re
from functools import lru_cache
from typing import Any, TypeAlias

from foldsheet.base.xlsx.addresses import column_number, letters

# A tuple of a kind and its parts: ("number", 1.0), ("text", "ok"), ("name", "in_pot"),
# ("cells", 0) for the formula's first reference, ("+", left, right) or ("IF", ...).
Tree: TypeAlias = tuple[Any, ...]

TEXT = r'"(?:[^"]|"")*"'
SHEET = r"(?:'(?:[^']|'')+'|[\w.]+)!"
_CELL = r"\$?[A-Za-z]{1,3}\$?\d+"
_TEXT_OR_REFERENCE = re.compile(
    rf"({TEXT}|(?<![\w.$])(?:{SHEET})?(?:{_CELL}(?::{_CELL})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}})"
    r"(?![\w(]))"
)
_CORNER = re.compile(r"(\$?)([A-Z]+)(?:(\$?)(\d+))?")
_TOKEN = re.compile(rf"{TEXT}|[\d.]+(?:[Ee][+-]?\d+)?|[\w.]+|<>|<=|>=|\S")
_REFERENCE = "§"
# From the loosest to the tightest.
_OPERATORS = (("=", "<>", "<", "<=", ">", ">="), ("&",), ("+", "-"), ("*", "/"), ("^",))


def parse(formula: str) -> tuple[Tree, list[str]]:
    """A formula's shape, which all rows of a column share, and the references that fill it."""
    pieces = _TEXT_OR_REFERENCE.split(formula)
    references = []
    for index in range(1, len(pieces), 2):
        if pieces[index][0] != '"':
            references.append(pieces[index])
            pieces[index] = _REFERENCE
    return _shape("".join(pieces)), references


def meaning(formula: str, sheet: str) -> Tree:
    """A tree that is equal for any two spellings of a formula on this sheet."""
    shape, references = parse(formula)
    return _filled(shape, [_plain(each, sheet) for each in references])


def are_one_formula(formula: str, other: str, sheet: str) -> bool:
    if formula == other:
        return True
    (shape, ours), (other_shape, theirs) = parse(formula), parse(other)
    return shape == other_shape and all(
        _plain(one, sheet) == _plain(two, sheet) for one, two in zip(ours, theirs, strict=True)
    )


def parts_of(tree: Tree) -> list[Tree]:
    return [part for part in tree[1:] if isinstance(part, tuple)]


def workbook_names_in(tree: Tree) -> set[str]:
    return {tree[1]} if tree[0] == "name" else set().union(*map(workbook_names_in, parts_of(tree)))


def moved(formula: str, down: int, across: int) -> str:
    """The formula as it is when copied to another cell."""
    blank, rows = _with_rows_open(formula, across)
    return blank.format(*[row + down for row in rows])


@lru_cache(maxsize=1024)
def _with_rows_open(formula: str, across: int) -> tuple[str, list[int]]:
    """The formula moved across, with {} for each row that moves with it, and those rows."""
    rows = []

    def corner(match: re.Match[str]) -> str:
        fixed_column, column, fixed_row, row = match.groups("")
        column = column if fixed_column else letters(max(1, column_number(column) + across))
        if row and not fixed_row:
            rows.append(int(row))
            row = "{}"
        return fixed_column + column + fixed_row + row

    def reference(match: re.Match[str]) -> str:
        sheet, mark, cells = match[0].rpartition("!")
        return match[0] if match[0][0] == '"' else sheet + mark + _CORNER.sub(corner, cells)

    return _TEXT_OR_REFERENCE.sub(reference, formula.replace("{", "{{").replace("}", "}}")), rows


def _plain(reference: str, own_sheet: str) -> str:
    sheet, _, cells = reference.rpartition("!")
    sheet = sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet or own_sheet
    corners = dict.fromkeys(cells.replace("$", "").upper().split(":"))
    return f"{sheet.casefold()}!{':'.join(corners)}"


def _filled(tree: Tree, references: list[str]) -> Tree:
    if tree[0] == "cells":
        return "cells", references[tree[1]]
    return tuple(_filled(part, references) if isinstance(part, tuple) else part for part in tree)


@lru_cache(maxsize=4096)
def _shape(text: str) -> Tree:
    """A formula beyond this grammar is ("unread", text), and equals only itself."""
    parser = _Parser(_TOKEN.findall(text))
    try:
        tree = parser.operation()
    except (IndexError, ValueError, RecursionError):
        return "unread", text
    return ("unread", text) if parser.tokens else tree


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self._references = 0

    def operation(self, level: int = 0) -> Tree:
        if level == len(_OPERATORS):
            return self._operand()
        tree = self.operation(level + 1)
        while self.tokens and self.tokens[-1] in _OPERATORS[level]:
            tree = self.tokens.pop(), tree, self.operation(level + 1)
        return tree

    def _operand(self) -> Tree:
        token = self.tokens.pop()
        if token == "-":  # it binds tighter than a power: -2^2 is 4
            return "-", ("number", 0.0), self._operand()
        if token == "(":
            [tree] = self._arguments()
            return tree
        if token == _REFERENCE:
            self._references += 1
            return "cells", self._references - 1
        if token[0] == '"':
            return "text", token[1:-1].replace('""', '"')
        if not token[0].isalpha() and token[0] != "_":
            return "number", float(token)
        if self._takes("("):
            return token.upper(), *self._arguments()
        return "name", token.lower()

    def _arguments(self) -> list[Tree]:
        arguments: list[Tree] = []
        while not self._takes(")"):
            if arguments and not self._takes(","):
                raise ValueError
            arguments.append(self.operation())
        return arguments

    def _takes(self, token: str) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())
