"""The report on hands, read back from its PDF."""

from dataclasses import replace

import pytest

from foldsheet.analysis.histories import rates
from foldsheet.analysis.histories.hand import RIVER
from foldsheet.analysis.histories.rates import Count, Counts, Viewpoint
from foldsheet.documents.histories.builder import hands_document
from foldsheet.study.branding import PrintSettings
from scripts.made_up_hands import Table, history
from tests.support.hands import fixture, report_on
from tests.support.pdf_layout import layout_faults, printed


@pytest.fixture(scope="module")
def group():
    return report_on(
        folder=history(500, Table(extra_folds={"river": 0.4}), seed=1),
        **{"A very long name, too": history(9, seed=3, first_number=2000)},
        **{"A very long name " * 5: history(150, seed=2, first_number=1000)},
    )


def test_the_pages_give_the_leak_and_each_rate_with_its_count_and_interval(group, tmp_path):
    [member, *_] = group.members
    first, *_ = printed(hands_document(member, PrintSettings()), tmp_path)
    count = member.counts(Viewpoint.DEFENCE).where(street=RIVER).total
    assert f"{count.hits:g} of {count.bets}" in first.text
    assert f"{100 * member.leaks[0].big_blinds / 500:.1f}" in first.words
    figures = rates.figures_of(count, Viewpoint.DEFENCE)
    low, high = (100 * figures.number(each) for each in (rates.low, rates.high))
    continued = 1 - count.hits / count.bets
    mdf = 1 - count.folds_needed / count.bets
    assert f"{count.bets} {continued:.0%} {low:.0f}–{high:.0f}% {mdf:.0%}" in first.text


def test_a_group_with_millions_of_bets_and_long_names_stays_on_its_pages(group, tmp_path):
    def scaled(counts):
        return Counts(
            {key: Count(*(9000 * n for n in c)) for key, c in counts.by_situation.items()}
        )

    members = [replace(each, own=scaled(each.own)) for each in group.members]
    large = replace(group, own=scaled(group.own), pool=scaled(group.pool), members=members)
    look = PrintSettings(title="A long title " * 9, author="Tuesday group", paper="letter")
    pages = printed(hands_document(large, look), tmp_path)
    assert (len(pages), layout_faults(pages)) == (6, [])
    assert 4 in [page.text.count("A very") for page in pages]


def test_a_few_hands_make_a_short_report_that_accuses_nobody(tmp_path):
    report = report_on(one=fixture("ggpoker.txt").partition("\n\n\n")[2])
    pages = printed(hands_document(report, PrintSettings(mono=True)), tmp_path)
    assert "too few hands" in pages[0].text
    assert len(pages) == 1
    assert layout_faults(pages) == []
