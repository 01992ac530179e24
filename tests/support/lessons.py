"""Studies with notes and examples."""

import foldsheet
from tests.support.asking import STUDIES

SAMPLE = STUDIES / "lesson.toml"
MARKUP = "=1+1 <b>&amp; {{7*7}} #red[x] $a_b$ 2*3*4 @x"


def lesson_from(folder, text):
    path = folder / "lesson.toml"
    path.write_text(text, encoding="utf-8")
    return foldsheet.load(path)


def numbered_words(count, in_a_paragraph=150):
    """A long text in which every word is different, so that none can go missing unseen."""
    words = [f"w{number}." for number in range(count)]
    starts = range(0, count, in_a_paragraph)
    return words, "\n\n".join(" ".join(words[at : at + in_a_paragraph]) for at in starts)
