"""A place on the page, in points."""

from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def style(self) -> str:
        return ";".join(f"{side}:{length:.2f}pt" for side, length in self._asdict().items())

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.left + other.width
            and other.left < self.left + self.width
            and self.top < other.top + other.height
            and other.top < self.top + self.height
        )

    def inset(self, edge: float) -> "Box":
        return Box(self.left + edge, self.top + edge, self.width - 2 * edge, self.height - 2 * edge)
