"""Practice questions, drawn from a study's values."""

from foldsheet.study.drills.drawing import Drill, draw_drill
from foldsheet.study.drills.kinds import KINDS, Kind
from foldsheet.study.drills.question import Figure, Question

__all__ = ["KINDS", "Drill", "Figure", "Kind", "Question", "draw_drill"]
