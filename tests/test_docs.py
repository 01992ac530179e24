"""Runs the examples of the README, the docs and --help, and checks the figures that they quote."""

import re
import shutil
from pathlib import Path

import pypdfium2
import pytest

import foldsheet
from foldsheet.cli.app import COMMANDS
from scripts.generate_docs import DOCS, PAGES
from scripts.made_up_hands import SAMPLE
from tests.support.command import attempt
from tests.support.needs import require_pango

ROOT = DOCS.parent
DOCUMENTS = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
_BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)
_COMMAND = re.compile(r"^\$ foldsheet\b(.*)$", re.MULTILINE)
_FIGURE = re.compile(r"[+−]?\d+\.\d+%?|\d+ combinations")


def text_of(path):
    return path.read_text(encoding="utf-8")


def figures_in(text):
    """A gain counts with its plus sign and without."""
    found = set(_FIGURE.findall(" ".join(text.split())))
    return found | {figure.removeprefix("+") for figure in found}


def figures_after(block):
    """Those of the prose up to the next heading or example, but for what is typed."""
    prose = re.split(r"^(?:#|```)", block.string[block.end() :], flags=re.MULTILINE)[0]
    return figures_in(re.sub(r"`[^`]*`", "", prose)) - figures_in(block[0])


def all_shown(outcome):
    """What a command printed, and the text of the PDFs that it wrote."""
    paths = re.findall(r"^  (.+\.pdf)$", outcome.err, re.MULTILINE)
    pages = (page for path in paths for page in pypdfium2.PdfDocument(Path(path).read_bytes()))
    return " ".join([outcome.out, *(page.get_textpage().get_text_range() for page in pages)])


def anchors_of(document):
    headings = re.findall(r"^#+ (.+)$", _BLOCK.sub("", text_of(document)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def run_example(line):
    outcome = attempt(line)
    if "need a browser" in outcome.err:
        require_pango()
    assert outcome.code == 0, f"foldsheet {line}\n{outcome.err}"
    return outcome


@pytest.mark.filterwarnings("default::foldsheet.FoldsheetWarning")
@pytest.mark.parametrize(
    "document", [each for each in DOCUMENTS if _BLOCK.search(text_of(each))], ids=lambda p: p.name
)
def test_the_examples_run_and_give_the_figures_that_follow_them(document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, tmp_path)
    names, text = {}, text_of(document)
    for block in _BLOCK.finditer(text):
        language, title, code = block.groups()
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(code, encoding="utf-8")
        elif language == "console":
            outcomes = [run_example(line) for line in _COMMAND.findall(code.replace("\\\n", ""))]
            if quoted := figures_after(block):
                assert quoted - figures_in(" ".join(map(all_shown, outcomes))) == set(), code
        elif language == "python":
            exec(compile(code, document.name, "exec"), names)


def test_the_manual_quotes_figures_for_that_test_to_check():
    blocks = [block for each in DOCUMENTS for block in _BLOCK.finditer(text_of(each))]
    quoted = [figures_after(block) for block in blocks if block[1] == "console"]
    assert {"+17.91", "86.7%", "69 combinations"} <= set().union(*quoted)


def test_the_examples_of_help_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, tmp_path)
    Path("spots.csv").write_text("member,pot,bet\nPlayer 1,20,10\n", encoding="utf-8")
    for command in COMMANDS:
        examples = re.findall(r"^ +foldsheet (.+)$", command.__doc__, re.MULTILINE)
        assert examples, f"{command.__name__} has no example"
        for line in examples:
            run_example(line)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_generated_page_is_current(path):
    assert text_of(path) == PAGES[path](), "Run: make docs"


def test_every_command_and_public_name_is_documented():
    commands, library = text_of(DOCS / "commands.md"), text_of(DOCS / "library.md")
    assert [each.__name__ for each in COMMANDS if f"\n## {each.__name__}\n" not in commands] == []
    assert [name for name in foldsheet.__all__ if not re.search(rf"`{name}\b", library)] == []


@pytest.mark.parametrize("document", DOCUMENTS, ids=lambda path: path.name)
def test_links_lead_somewhere(document):
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", _BLOCK.sub("", text_of(document)))
    for target, anchor in links:
        path = document.parent / target if target else document
        assert path.exists(), target
        assert not anchor or anchor in anchors_of(path), f"{target}#{anchor}"
