"""A remark for the reader, as pages, sheets and the terminal all show it."""

from typing import NamedTuple


class Note(NamedTuple):
    lead: str
    text: str

    def __str__(self) -> str:
        return f"{self.lead}: {self.text}"
