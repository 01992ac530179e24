import pytest

import foldsheet
from foldsheet import FoldsheetWarning
from tests.documents.sheets import (
    sheet,
    web_page,
)
from tests.support.charts import CHARTS
from tests.support.lessons import MARKUP, SAMPLE, lesson_from, numbered_words
from tests.support.needs import require_pango
from tests.support.pdf_layout import layout_faults, read_pages
from tests.support.phones import WIDTH
from tests.support.web_pages import box_faults


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """Each page's text, once the pages are known to have nothing overprinted or cut off."""

    def print_it(source, engine="typst", **settings):
        monkeypatch.setenv("FOLDSHEET_PDF_ENGINE", engine)
        study = lesson_from(tmp_path, source) if isinstance(source, str) else source
        pages = read_pages(*foldsheet.build(study, out=tmp_path, format="pdf", **settings))
        assert layout_faults(pages, least_size=7 if "layout" in settings else 8) == []
        return [" ".join(page.words) for page in pages]

    return print_it


@pytest.mark.parametrize("engine", ["typst", "weasyprint"])
def test_the_sample_has_its_words_verdicts_and_sums(printed, engine):
    if engine == "weasyprint":
        require_pango()
    draw, pair, call, mdf, fold_equity = printed(SAMPLE, engine)
    # With the rake capped at 5, a fold wins 55, and a call wins 95 or loses 40.
    ev = 39 / 69 * 55 + 30 / 69 * (21 / 110 * 135 - 40)
    assert [
        each for each in ("three questions", "wants folds", f"+${ev:.2f}") if each not in draw
    ] == []
    assert "the bet is $11.44 worse" in pair
    assert f"−${40 - 12 / 46 * 135:.2f}" in call
    assert "ceiling" in mdf
    assert "by heart" in fold_equity
    assert "**" not in draw + pair + call + mdf + fold_equity


@pytest.mark.parametrize(("count", "in_a_paragraph"), [(200, 40), (1500, 150), (1500, 1500)])
@pytest.mark.parametrize("place", ["[notes]\nintro", "[[examples]]\nbet = 50\nsay"])
def test_a_long_text_runs_on_and_loses_no_word(printed, place, count, in_a_paragraph):
    words, text = numbered_words(count, in_a_paragraph)
    pages = printed(f'{place} = """{text}"""', charts="mdf")
    assert sorted(set(words) & set(" ".join(pages).split())) == sorted(words)
    assert sum(page.count(" w") for page in pages) < count + 60


def test_a_short_note_shares_its_charts_page_beside_a_long_one(printed):
    _, text = numbered_words(600)
    *before, chart = printed(f'[notes]\nintro = """{text}"""\nmdf = "Fold more."', charts="mdf")
    assert "Fold more." in chart
    assert before
    assert "w599." in before[-1]


def test_a_counted_chart_has_its_note(printed):
    pages = printed(
        'notes = { icm = "Chips lose value." }', charts="icm", stacks="50,30,20", payouts="70,30"
    )
    assert "Chips lose value." in pages[0]


@pytest.mark.parametrize("lines", [1, 4, 5])
def test_a_note_never_crowds_out_a_grid_of_hands(tmp_path, lines):
    said = "A line.\\n" * lines
    study = lesson_from(
        tmp_path,
        f"""
        print = {{ charts = "range,shove", paper = "letter" }}
        notes = {{ range = "{said}", shove = "{said}" }}
        grid = {{ hand = "A5s", their_range = "30%", stack = 10, bet = "all-in" }}
        """,
    )
    pages = sheet(study)
    assert box_faults(pages) == []
    assert (
        sum(
            "Shaded hands" in title.text
            for page in pages
            for title in page.find("title") + page.find("p")
        )
        >= 3
    )


def test_a_note_without_its_chart_is_named(printed):
    with pytest.warns(FoldsheetWarning, match="draws"):
        [page] = printed('notes = { draws = "Count clean outs." }', charts="mdf")
    assert "clean outs" not in page


def test_pocket_cards_have_the_notes_and_say_that_examples_are_left_out(printed):
    with pytest.warns(FoldsheetWarning, match="examples"):
        text = " ".join(printed(SAMPLE, layout="cards"))
    assert [each for each in ("questions", "ceiling", "heart") if each not in text] == []


def test_words_stay_text_on_paper_and_on_a_phone(printed, phone, tmp_path):
    source = f"""
        print = {{ charts = "mdf" }}
        notes = {{ mdf = '{MARKUP} {"W" * 200}' }}
        examples = [{{ facing = 50, say = '- {MARKUP}' }}]
        """
    assert all(word in page for page in printed(source) for word in MARKUP.split())
    page = phone(web_page(lesson_from(tmp_path, source)))
    assert page.inner_text("body").count(MARKUP) == 2
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH


@pytest.mark.parametrize(("count", "title"), [(20, ""), (600, "W" * 300)])
def test_a_booklets_contents_lead_to_the_introduction_and_the_examples(tmp_path, count, title):
    _, intro = numbered_words(count)
    examples = "[[examples]]\nbet = 50\n" * 2
    study = lesson_from(tmp_path, f'[notes]\nintro = """{intro}"""\n{examples}')
    pages = sheet(study, charts="all", title=title)
    links = [int(link["href"].removeprefix("#page-")) for link in pages[0].find("a")]
    introduction, examples, *charts = (pages[number - 1] for number in links)
    assert "w0." in introduction.words
    assert examples.find("h1")[0].text.startswith("Example 1")
    assert len(charts) == len(CHARTS)
    assert box_faults(pages) == []
