"""Small hand-made documents, and scripts that print them in a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

import font_source_sans_pro

from foldsheet.printing.engines import Printout, print_pdfs

TITLE = '<b>Tom & "Jo"</b> Ривер Ωμέγα'
FONT = Path(font_source_sans_pro.font_files_ttf["SourceSansPro"]).read_bytes()
HEAD = """<!doctype html><html lang="en-GB"><meta charset="utf-8">
<title>&lt;b&gt;Tom &amp; "Jo"&lt;/b&gt; Ривер Ωμέγα</title><meta name="author" content="Zoë">
<style>
@font-face { font-family: Sheet; src: url("sheet.ttf") }
@page { size: 200pt 300pt; margin: 10pt }
body { font: 10pt Sheet; margin: 0 }
h1, h2 { font: inherit }
section + section { break-before: page }
</style>"""


def printout(pages=1, body="", assets=None):
    """Page 1 has the one main heading, and every page links to the last."""

    def page(number):
        heading = "h1" if number == 1 else "h2"
        return (
            f'<section id="page-{number}"><{heading}>Heading {number}</{heading}>'
            f'<p><a href="#page-{pages}">Last</a></p>{body}</section>'
        )

    def html(indices):
        return HEAD + "".join(page(index + 1) for index in indices)

    return Printout(pages, html, {"sheet.ttf": FONT, **(assets or {})})


def printed(folder, *arguments, **options):
    path = folder / "sheet.pdf"
    print_pdfs([(printout(*arguments, **options), path)])
    return path


def start_script(folder, code, **settings):
    """Run code as a user would write it: a file, with no `__main__` guard."""
    script = folder / "script.py"
    script.write_text(
        "from pathlib import Path\n"
        "from foldsheet import FoldsheetError\n"
        "from foldsheet.printing.engines import *\n"
        f"from tests.printing.engines.pages import printed\n{code}",
        encoding="utf-8",
    )
    return subprocess.Popen(
        [sys.executable, script],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[3]), **settings},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def output_of(folder, code, **settings):
    with start_script(folder, code, **settings) as script:
        stdout, stderr = script.communicate()
    assert (script.returncode, stderr) == (0, "")
    return stdout
