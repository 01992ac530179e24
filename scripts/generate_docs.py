"""Writes the pages of docs/ that come from the code: python -m scripts.generate_docs."""

import inspect
from functools import partial
from pathlib import Path

import typer.main

from foldsheet.api.library import Inputs
from foldsheet.cli.app import make_app
from foldsheet.render.terminal import for_markdown
from scripts.model_page import with_tables

DOCS = Path(__file__).resolve().parents[1] / "docs"

_OPENING = """# Commands

<!-- Made by `make docs` from the commands' own help. -->

`foldsheet COMMAND --help` explains the main flags in a terminal, and where there are many,
`--help-all` explains the rest. `foldsheet --version` shows the version,
and `foldsheet --install-completion` sets up tab completion for your shell.

Data goes to stdout. Messages, warnings and progress go to stderr. A file or a pipe gets UTF-8.

| Exit code | Meaning |
| --- | --- |
| 0 | It worked. |
| 1 | A bad file, a failed audit or a missing system part. |
| 2 | A bad command line. Nothing was written. |
| 130 | Stopped by Ctrl-C. Earlier files are as they were. |

Files appear whole or not at all. A command replaces its own untouched output, but it needs
`--force` for [anything else](limits.md#your-files), and it never replaces its source.
"""
_INPUTS = """## Inputs

`build`, `spot`, `table`, `report` and `drill` take these flags, but those that serve one chart
belong to `build` and `table` alone. Except in `spot`, a flag that shows VALUES takes several: a
list (`1/3,1/2,pot`), a range (`0%..40%:5%`), or the flag again. Put an amount with a `$` in single
quotes, or the shell will take it.
"""


def commands_page():
    commands = typer.main.get_command(make_app()).commands
    shared = [flag for flag in commands["table"].params if flag.name in Inputs.__annotations__]
    contents = [f"| [`{name}`](#{name}) | {_summary(each)} |" for name, each in commands.items()]
    sections = [
        _OPENING,
        "\n".join(["| Command | Job |", "| --- | --- |", *contents, ""]),
        *(_section(name, command) for name, command in commands.items()),
        _INPUTS,
        _table(shared),
    ]
    return "\n".join(sections)


def _summary(command):
    return command.help.partition("\n")[0]


def _section(name, command):
    prose, _, examples = inspect.cleandoc(command.help).partition("\b\nExamples:\n")
    takes_inputs = any(flag.name == "pot" for flag in command.params)
    own = [
        flag
        for flag in command.params
        if not (takes_inputs and flag.name in Inputs.__annotations__)
    ]
    parts = [f"## {name}\n", prose.strip() + "\n", f"```sh\n{inspect.cleandoc(examples)}\n```\n"]
    if takes_inputs:
        parts.append("It takes the [inputs](#inputs), and:\n")
    return "\n".join([*parts, *([_table(own)] if own else [])])


def _table(flags):
    rows = (f"| `{_usage(flag)}` | {for_markdown(flag.help)} |" for flag in flags)
    return "\n".join(["| Argument | Meaning |", "| --- | --- |", *rows, ""])


def _usage(flag):
    names = " / ".join(name for name in (*flag.opts, *flag.secondary_opts) if name.startswith("-"))
    return f"{names} {flag.metavar or ''}".strip()


PAGES = {DOCS / "commands.md": commands_page} | {
    DOCS / name: partial(with_tables, DOCS / name) for name in ("model.md", "ranges.md")
}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page(), encoding="utf-8", newline="\n")
