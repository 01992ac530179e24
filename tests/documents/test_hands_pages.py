"""The report on hands, read back from its PDF."""

import math
from dataclasses import replace

import pandas as pd
import pytest

import foldsheet
from scripts.made_up_hands import Table, history
from tests.support.pdf_layout import layout_faults, printed, read_pages


def saved(path, hands):
    path.write_text("".join(hands), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    hands = history(500, Table(extra_folds={"river": 0.4}), seed=1)
    return saved(tmp_path_factory.mktemp("hands") / "folder.txt", hands)


def wilson(share, count, z=1.96):
    centre = share + z**2 / (2 * count)
    spread = z * math.sqrt(share * (1 - share) / count + z**2 / (4 * count**2))
    return [100 * (centre + sign * spread) / (1 + z**2 / count) for sign in (-1, 1)]


def test_the_pages_give_the_leak_and_each_rate_with_its_count_and_interval(folder, tmp_path):
    paths = {
        each.name: each
        for each in foldsheet.hands(folder, out=tmp_path, name="a", format="pdf,csv")
    }
    first, *_ = read_pages(paths["a-hands.pdf"])
    faced = pd.read_csv(paths["a-bets.csv"]).query(
        "side == 'defender' and street == 'river' and opponents == 1 and facing == 0"
    )
    folds, pots = faced.response == "fold", faced.pot
    continued, mdf = 1 - folds.mean(), (pots / (pots + faced.bet)).mean()
    assert f"{folds.sum()} of {len(faced)}" in first.text
    offered = pots[folds].sum() - faced.bet[~folds].sum()  # to a player who always bluffs
    assert f"{100 * offered / 500:.1f}" in first.words
    low, high = wilson(continued, len(faced))
    assert f"{len(faced)} {continued:.0%} {low:.0f}–{high:.0f}% {mdf:.0%}" in first.text


def test_a_group_with_millions_of_bets_and_long_names_stays_on_its_pages(
    folder, tmp_path, monkeypatch
):
    from foldsheet.api import measuring  # millions of hands would take minutes to deal and read

    def scaled(counts):
        larger = {key: c._make(9000 * n for n in c) for key, c in counts.by_situation.items()}
        return type(counts)(larger)

    def enlarged(*given, measure=measuring.hands_report):
        group = measure(*given)
        members = [replace(each, own=scaled(each.own)) for each in group.members]
        return replace(group, own=scaled(group.own), pool=scaled(group.pool), members=members)

    monkeypatch.setattr(measuring, "hands_report", enlarged)
    others = [
        saved(tmp_path / "A very long name, too.txt", history(9, seed=3, first_number=2000)),
        saved(tmp_path / f"{'A very long name ' * 5}.txt", history(150, seed=2, first_number=1000)),
    ]
    look = {"title": "A long title " * 9, "author": "Tuesday group", "paper": "letter"}
    pages = printed(foldsheet.hands, tmp_path / "out", folder, *others, by="member", **look)
    assert (len(pages), layout_faults(pages)) == (6, [])
    assert 4 in [page.text.count("A very") for page in pages]


def test_a_few_hands_make_a_short_report_that_accuses_nobody(tmp_path):
    [page] = printed(foldsheet.hands, tmp_path, saved(tmp_path / "few.txt", history(3)), mono=True)
    assert "too few hands" in page.text
    assert layout_faults([page]) == []
