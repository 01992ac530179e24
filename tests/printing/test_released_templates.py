"""A user's copy of any template of the first release keeps working.

Such a copy needs its name to be looked up, and all that it reads to be there.
"""

import re
from dataclasses import replace

from foldsheet.files.bundled import templates_folder
from foldsheet.printing.cheat_sheet import cheat_sheet
from foldsheet.printing.drills import drill_documents
from foldsheet.printing.report import report_document
from foldsheet.sizing import Sizing
from foldsheet.sources import read_source
from foldsheet.style.logo import logo_from_bytes
from tests.printing.cheat_sheet.grids import grid_of
from tests.support.group import write_group

LOGO = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"><path d="M0 0h3v1H0"/></svg>'
# For each template, what its released copy reads. Names may be added here, but never changed.
RELEASED = {
    "pages/document.html": "title author for_screen",
    "pages/page.html": "page.number page.header[0].box page.body[0].block.template page.footer",
    "pages/own.css": "",
    "pages/print.css": """family suit_width urls.regular urls.strong paper.width|pt paper.height
        theme.ink theme.muted theme.lead theme.second theme.wash theme.highlight theme.rule
        theme.accent theme.mono theme.tint(theme.lead,0.1) theme.heat(0.5)""",
    "pages/screen.css": "urls.logo",
    "pages/suits.html": "suits['♣'] 'A♣'|split_at_suits",
    "pages/text.html": """box.style box.width box.height block.link block.style.tag block.style.role
        block.style.tone block.style.strong block.style.size block.style.line_height
        block.style.align block.lines(box.width)[0][0].text block.lines(box.width)[0][0].strong
        block.lines(box.width)[0][0].tone""",
    "pages/table.html": """block|length block.spacing block.keys block.size block.padding
        block.head_style.size block.head_style.line_height block.head_heights[1] block.head_height
        block.columns[0].left block.has_bars[0] block.insets(box.width)[0] block.groups
        block.widths(box.width)[0] block.headings[0] block.marked_row (block.rows()|first)[0][6]""",
    "pages/plot.svg": """block.size block.description block.x.ticks[0][1] block.y.ticks[0][1]
        block.marks|map(attribute='x')|sum block.marks|map(attribute='y')|sum
        plot.left plot.right plot.bottom plot.zero plot.across(0) plot.down(0)
        stroke.line.shaded stroke.points[0][1] theme[stroke.tone] stroke.dashes.split()
        label.x label.y theme[label.tone] label.strong label.text""",
    "pages/equation.html": """block.size block.line_height block.result block.sides
        block.sides|map('first')|map('string')|join block.raised""",
    "pages/tiles.html": """block.gap block.tile_width(box.width)
        block.lines(block.tiles[0],box.width)[0][1].line_height""",
    "pages/playing-cards.html": "block.hand block.board",
    "pages/panel.html": "block.inside(box)",
    "pages/card.html": "block.is_copy block.inside(box)",
    "pages/cut-marks.svg": "(block.strokes()|first)[3]",
    "pages/rule.html": "theme[block.tone]",
    "pages/logo.html": "for_screen urls.logo",
    "drill/blank.html": "block.choices",
    "drill/field.html": "block.label block.after",
    "report/ledger.html": """block.row_height(box) block.runs[0][0].text block.runs[0][0].strong
        block.runs[0][0].tone block.marked_row""",
}
PLOT_NAMES = """{% set plot = block.drawn(box) %}
{% set stroke, label = plot.strokes[0], plot.labels()[0] %}"""


def write_probes(folder):
    """Each probe prints its name and what it must read, and goes on as today's template."""
    for name, reads in RELEASED.items():
        probe = PLOT_NAMES if name == "pages/plot.svg" else ""
        probe += "".join(f"{{{{ {each} }}}}" for each in reads.split()) + f"<!--used {name}-->"
        ours = (templates_folder() / name).read_text(encoding="utf-8")
        if name == "pages/suits.html":  # it is imported, so only its macro prints
            ours = ours.replace("{% endmacro %}", probe + "{% endmacro %}")
            probe = ""
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(probe + ours, encoding="utf-8")


def test_each_is_used_and_finds_all_that_it_read(tmp_path):
    write_probes(tmp_path / "mine")
    sheet = cheat_sheet(grid_of({"charts": "ev"}, hand="AhKh", board="Qh7h2c", range="QQ,JJ"))
    documents = [
        sheet,
        cheat_sheet(grid_of({"charts": "mdf", "layout": "cards"})),
        drill_documents(grid_of(), 1, 7)[0],
        report_document(Sizing(read_source(write_group(tmp_path, 1, 1)))),
    ]
    html = ""
    for document in documents:
        logo = logo_from_bytes(LOGO, "logo")
        look = replace(document.frame.look, templates=tmp_path / "mine", logo=logo)
        own = replace(document, frame=replace(document.frame, look=look))
        html += own.web_page() if document is sheet else own.printout().html(range(len(own.pages)))
    assert set(re.findall(r"<!--used (\S+)-->", html)) == set(RELEASED)
