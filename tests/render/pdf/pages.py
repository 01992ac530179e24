"""Small hand-made HTML documents, and scripts that print them in a process of their own."""

import os
import subprocess
import sys

from foldsheet.render.fonts import font_file
from foldsheet.render.pdf.printing import print_pdfs
from foldsheet.render.pdf.printout import Printout

TITLE = '<b>Tom & "Jo"</b> Ривер Ωμέγα'
FONT = font_file(strong=False)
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

    return Printout(
        pages, html, None, {"sheet.ttf": FONT, **(assets or {})}, has_own_templates=True
    )


def printed(folder, *arguments, **options):
    path = folder / "sheet.pdf"
    print_pdfs([(printout(*arguments, **options), path)])
    return path


def output_of(folder, code):
    """Runs the code in a new process."""
    imports = "from pathlib import Path\nfrom foldsheet.render.pdf.printing import *\n"
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    script = subprocess.run(
        [sys.executable, "-c", imports + code],
        cwd=folder,
        env=settings,
        capture_output=True,
        text=True,
    )
    assert (script.returncode, script.stderr) == (0, "")
    return script.stdout
