"""Practice questions, drawn from a study's values."""

from foldsheet.drills.drawing import Drill, draw_drill
from foldsheet.drills.kinds import KINDS, Kind
from foldsheet.drills.question import Figure, Question

__all__ = ["KINDS", "Drill", "Figure", "Kind", "Question", "draw_drill"]
