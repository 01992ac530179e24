"""A drill as a quiz, which marks each answer and then shows its working."""

from collections.abc import Sequence
from typing import Any

from foldsheet.drills import Figure, Question
from foldsheet.printing.web.additions import Addition, script_of
from foldsheet.wording.note import Note

_LEEWAY = 1  # in points, as nobody works to a tenth of a percent at the table


def quiz(questions: Sequence[Question], notes: Sequence[Note], footnote: str) -> Addition:
    context = {
        "questions": [_shown(*each) for each in enumerate(questions, 1)],
        "notes": notes,
        "footnote": footnote,
        "leeway": _LEEWAY,
    }
    return Addition(
        "web/quiz.html", context, f"{script_of('reading', 'quiz')}startQuiz({_LEEWAY});"
    )


def _shown(number: int, question: Question) -> dict[str, Any]:
    return {
        "number": number,
        "title": question.title,
        "hint": question.kind.hint,
        "sentences": [
            [(piece, isinstance(piece, Figure)) for piece in each] for each in question.sentences
        ],
        "cards": question.cards_shown,
        "choices": question.choices,
        "answer": question.answer,
        "suffix": question.suffix,
        "findings": question.findings,
        "steps": question.steps,
    }
