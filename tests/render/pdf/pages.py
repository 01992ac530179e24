"""Small documents from a template of one's own, which an HTML engine prints."""

import foldsheet

TITLE = '<b>Tom & "Jo"</b> Ривер Ωμέγα'
HEAD = """<html lang="en-GB"><meta charset="utf-8">
<title>&lt;b&gt;Tom &amp; "Jo"&lt;/b&gt; Ривер Ωμέγα</title><meta name="author" content="Zoë">
<style>
@font-face { font-family: Sheet; src: url("{{ urls.regular }}") }
@page { size: 200pt 300pt; margin: 10pt }
body { font: 10pt Sheet; margin: 0 }
h1, h2 { font: inherit }
section + section { break-before: page }
</style>"""
_SECTIONS = """{% for page in pages %}{% set tag = "h1" if page.number == 1 else "h2" %}
<section id="page-{{ page.number }}"><{{ tag }}>Heading {{ page.number }}</{{ tag }}>
<p><a href="#page-LAST">Last</a></p>BODY</section>{% endfor %}"""


def own_templates(folder, pages=1, body=""):
    """Page 1 has the one main heading, and every page links to the last."""
    sections = _SECTIONS.replace("LAST", str(pages)).replace("BODY", body)
    (folder / "own/pages").mkdir(parents=True, exist_ok=True)
    (folder / "own/pages/document.html").write_text(HEAD + sections, encoding="utf-8")
    return folder / "own"


def printed(folder, pages=1, body="", **look):
    """A lesson has a page for each example, and then one for its chart."""
    study = folder / "sheet.toml"
    study.write_text("format = 1\n" + "[[examples]]\nbet = 50\n" * (pages - 1), encoding="utf-8")
    look |= {"templates": own_templates(folder, pages, body), "charts": "mdf"}
    return foldsheet.build(study, bet="pot", out=folder, format="pdf", **look)[0]
