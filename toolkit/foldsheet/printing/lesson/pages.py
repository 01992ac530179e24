"""The opening pages of a lesson: its introduction, and then its examples."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from foldsheet.printing.frame import Frame, Page, Rule
from foldsheet.printing.layout import Block, Stack, fill_pages
from foldsheet.printing.lesson.example import WorkedExample
from foldsheet.printing.lesson.notes import LESSON, Preface, own_pages
from foldsheet.study.study import Study
from foldsheet.wording.assumptions import joint_rules
from foldsheet.wording.note import Note


class _Piece(NamedTuple):
    example: WorkedExample
    block: Block
    has_words: bool = True  # or else they follow on pages of their own


def example_pages(study: Study, introduction: Sequence[Note], frame: Frame) -> Iterator[Page]:
    """As many examples to a page as fit."""
    examples = (WorkedExample(study, at + 1) for at in range(len(study.lesson.examples)))
    pieces = [piece for example in examples for piece in _pieces(example, frame)]
    preface = Preface(introduction, frame, needed=pieces[0].block.height(frame.width))

    def height_of(some: list[_Piece]) -> float:
        taken = frame.height - preface.room.height if some[0] is pieces[0] else 0
        return _body(some).height(frame.width) + taken

    filled = fill_pages(pieces, height_of, frame.height)
    return preface.before(page for some in filled for page in _pages(some, frame))


def _pieces(example: WorkedExample, frame: Frame) -> list[_Piece]:
    for with_words in (True, False):
        if (block := example.block(with_words=with_words)).height(frame.width) <= frame.height:
            return [_Piece(example, block, with_words)]
    hand, sums = example.halves()
    return [_Piece(example, hand, has_words=not example.say), _Piece(example, sums)]


def _pages(pieces: list[_Piece], frame: Frame) -> Iterator[Page]:
    first, last = pieces[0].example.number, pieces[-1].example.number
    joint = "and" if last == first + 1 else "to"
    subheading = f"example {first}" if first == last else f"examples {first} {joint} {last}"
    rules = joint_rules(chain.from_iterable(piece.example.rules for piece in pieces))
    yield Page(LESSON, subheading, _body(pieces), " ".join(rules))
    for example in (piece.example for piece in pieces if not piece.has_words):
        yield from own_pages(Note(f"On example {example.number}", example.say), frame)


def _body(pieces: list[_Piece]) -> Block:
    ruled = list(chain.from_iterable((Rule(), piece.block) for piece in pieces))
    return Stack(ruled[1:], gap=9, give=8)
