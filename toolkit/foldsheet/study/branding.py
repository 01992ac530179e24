"""How a study's documents look: title, author, paper and colours."""

from dataclasses import dataclass, fields
from pathlib import Path

from foldsheet.study.logo import Logo

PAPERS = ("a4", "letter")
LAYOUTS = ("page", "cards")
LONGEST_TEXTS = {"title": 300, "author": 200, "unit": 12}


@dataclass(frozen=True)
class PrintSettings:
    title: str = ""
    author: str = ""
    logo: Logo | None = None
    accent: str = "#0f6b5c"
    unit: str = ""  # labels amounts, when they were typed without one
    paper: str = PAPERS[0]
    layout: str = LAYOUTS[0]
    mono: bool = False
    templates: Path | None = None
    charts: tuple[str, ...] = ()  # none means the default set

    @property
    def mark(self) -> str:
        """The title and the author, for a footer."""
        return " · ".join(filter(None, (self.title, self.author)))


PRINT_KEYS = tuple(field.name for field in fields(PrintSettings))
