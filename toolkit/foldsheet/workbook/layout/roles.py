"""What a cell is for. That decides how it looks, and how it is read back and audited."""

from enum import StrEnum, auto


class Role(StrEnum):
    TITLE = auto()
    HEADING = auto()
    TEXT = auto()
    NOTE = auto()
    LINK = auto()
    LABEL = auto()  # names a row of a table
    INPUT = auto()
    LIVE = auto()
    WORKING = auto()
    GENERATED = auto()
