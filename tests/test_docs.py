"""Runs the examples of the README, the docs and --help, and keeps the references current."""

import re
import shutil
from pathlib import Path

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
_COMMAND = re.compile(r"^\$ foldsheet\b(.*?)(?: > (\S+))?(?: +#.*)?$", re.MULTILINE)


def text_of(path):
    return path.read_text(encoding="utf-8")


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
def test_the_examples_run(document, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLE, tmp_path)
    names = {}
    for language, title, code in _BLOCK.findall(text_of(document)):
        if title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(code, encoding="utf-8")
        elif language == "console":
            for line, target in _COMMAND.findall(code.replace("\\\n", "")):
                outcome = run_example(line)
                if target:
                    Path(target).write_text(outcome.out, encoding="utf-8")
        elif language == "python":
            exec(compile(code, document.name, "exec"), names)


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
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", _BLOCK.sub("", text_of(document)))
    assert [target for target in targets if not (document.parent / target).exists()] == []
