"""Walks every input: a document whose figures it changes must also state it."""

import re
from functools import cache

import openpyxl
import pypdfium2
import pytest

import foldsheet
from foldsheet.poker.inputs import INPUTS  # so that a new input is walked too
from tests.support.command import succeed
from tests.support.web_pages import documents_of

SPOT = {"pot": "60", "bet": "3/4", "equity": "25%", "fold": "40%"}
# An input gets a value that nothing else on a page has. One that is not named here needs no line.
BY_UNIT = {"AMOUNT": "3.17", "SHARE": "17.3%", "FACTOR": "1.37", "COUNT": "3"}
VALUES = {"pot": "71.31", "bet": "41.31", "stack": "37.31", "street": "turn", "outs": "11"}
VALUES |= {"stacks": "37.31,52,91", "payouts": "71.31,28"}
# What must be given too, for the input to make a difference.
BESIDE = {
    "invested": {"facing": "10"},
    "street": {"outs": "9"},
    "stacks": {"payouts": "70,30"},
    "payouts": {"stacks": "80,52,91"},
}
NEED_NO_NAME = ("pot", "bet", "facing", "street")  # as in "Bet 30 into 60 on the turn"
WALKED = [name for name, declared in INPUTS.items() if not declared.chart]


def page_text(job, **settings):
    return " ".join(page.text for page in documents_of(job, **settings)[0])


def report(inputs, out):
    [path] = foldsheet.report(**inputs, out=out, format="pdf")
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return " ".join(page.get_textpage().get_text_bounded() for page in pages)


def flags(inputs):
    return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in inputs.items())


def workbook_text(path):
    """Each typed figure after the heading of its column."""
    lines = []
    for sheet in openpyxl.load_workbook(path, data_only=True):
        if sheet.title in ("Results", "Spots", "Summary"):
            for heading, *cells in sheet.iter_cols():
                lines += [f"{heading.value} {shown(cell)}" for cell in cells]
    return " ".join(lines)


def shown(cell):
    is_share = "%" in cell.number_format and isinstance(cell.value, float)
    return f"{cell.value * 100:g}%" if is_share else str(cell.value)


def call(inputs, _):
    asked = {"facing": "45"} | {name: each for name, each in inputs.items() if name != "bet"}
    return str(foldsheet.spot(**asked))


def pages(inputs, _, **look):
    return page_text(foldsheet.build, **inputs, **look)


def drill(inputs, _):
    return page_text(foldsheet.drill, **inputs, questions=4, seed=1)


def workbook(job, **look):
    return lambda inputs, out: workbook_text(job(**inputs, **look, out=out, format="xlsx")[0])


DOCUMENTS = {
    "spot": lambda inputs, _: str(foldsheet.spot(**inputs)),
    "call": call,
    "chart": lambda inputs, _: succeed(f"table --chart ev {flags(inputs)}").out,
    "calls chart": lambda inputs, _: succeed(f"table --chart calls {flags(inputs)}").out,
    "pages": lambda inputs, _: pages(inputs, _, charts="mdf,ev"),
    "cards": lambda inputs, _: pages(inputs, _, charts="mdf,ev", layout="cards"),
    "drill": drill,
    "report": report,
    "workbook": workbook(foldsheet.build, charts="mdf"),
    "report workbook": workbook(foldsheet.report),
}
# A question tells the rounded bet, the equity and the prize money at stake, and needs no more.
TOLD_BY_ITS_RESULT = {("drill", name) for name in ("chip", "outs", "street", "stacks", "payouts")}


def is_stated(declared, value, text):
    names = f"{declared.name} {declared.label} {declared.phrase} {declared.sentence}"
    words = {word[:5] for word in re.findall("[a-z]{3,}", names.lower())} - {"the", "you", "your"}
    text = " ".join(text.lower().split())
    for found in re.finditer(re.escape(value.partition(",")[0]), text):
        near = text[max(0, found.start() - 120) : found.end() + 30]
        if declared.name in NEED_NO_NAME or any(word in near for word in words | {"put in"}):
            return True
    return False


@pytest.fixture(scope="module")
def text_of(tmp_path_factory):
    @cache
    def made(document, **inputs):
        if "outs" in inputs:
            del inputs["equity"]
        return DOCUMENTS[document](inputs, tmp_path_factory.mktemp("out"))

    return made


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@pytest.mark.parametrize("document", DOCUMENTS)
@pytest.mark.parametrize("name", WALKED)
def test_a_document_states_each_input_that_changes_its_figures(name, document, text_of):
    declared = INPUTS[name]
    value = VALUES.get(name) or BY_UNIT[declared.unit.name]
    beside = BESIDE.get(name, {declared.needs: "10%"} if declared.needs else {})
    text = text_of(document, **SPOT | beside | {name: value})
    without = text_of(document, **SPOT | ({} if name in ("stacks", "payouts") else beside))
    changes_figures = re.findall(r"\d[\d.]*", text) != re.findall(r"\d[\d.]*", without)
    if changes_figures and (document, name) not in TOLD_BY_ITS_RESULT:
        assert is_stated(declared, value, text)
    else:
        assert document != "spot", "every input bears on one spot"
