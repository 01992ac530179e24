"""What is handed to an engine, and what comes back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Printout:
    """A document whose pages are fixed, so that any run of them can be rendered alone.

    `html` gives a whole HTML document of just the zero-based pages asked for. Each page is an
    element with the id "page-N", counted from 1, to which links may lead. `assets` holds, by
    relative URL, everything that the pages may load.
    """

    pages: int
    html: Callable[[range], str]
    assets: Mapping[str, bytes] = field(repr=False)


@dataclass(frozen=True)
class Batch:
    """The pages that an engine renders in one go."""

    html: str
    assets: dict[str, bytes]
    whole: bool  # only a whole document is tagged, because joining drops tags


@dataclass(frozen=True)
class Bookmark:
    level: int  # 1 for <h1>
    label: str
    page: int  # from 0, within its batch
    top: float | None = None  # points above the foot of the page, where known


@dataclass(frozen=True)
class Rendering:
    pdf: bytes
    pages: int
    language: str
    bookmarks: list[Bookmark]
    warnings: list[str]
