"""Reads and measures hand histories that a test has as text."""

import io
from pathlib import Path

from foldsheet.analysis.histories.counting import Recorder
from foldsheet.analysis.histories.report import hands_report
from foldsheet.sources.histories.files import HistoryFile
from foldsheet.sources.histories.omissions import Omissions
from foldsheet.sources.histories.stream import hands_in

FIXTURES = Path(__file__).parents[1] / "sources" / "histories" / "fixtures"
ROOM_FILES = sorted(path.name for path in FIXTURES.iterdir())


def fixture(name):
    return (FIXTURES / name).read_text(encoding="utf-8")


def read(history):
    """The hands of a text or of bytes, and what was left out."""
    data = history.encode() if isinstance(history, str) else history
    omissions = Omissions()
    file = HistoryFile("history", len(data), lambda: io.BytesIO(data))
    return [*hands_in(file, omissions, lambda size: None)], omissions


def report_on(**histories):
    """Each keyword is a member, and its value the hands that they bring, as texts."""
    recorder = Recorder(top=3)
    for source, (member, texts) in enumerate(histories.items()):
        hands, omissions = read("".join(texts))
        assert not omissions.hands
        for hand in hands:
            recorder.add(hand, source, member, hand.dealt_to)
    return hands_report(recorder.finish()[0], [*histories], "")
