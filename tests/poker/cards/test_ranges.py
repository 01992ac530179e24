import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from foldsheet import FoldsheetError, FoldsheetWarning
from tests.support.asking import (
    weights_of,
)
from tests.support.internals import range_as_written


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("QQ", 6),
        ("AKs", 4),
        ("AKo", 12),
        ("AK", 16),
        ("AhKh", 1),
        ("22+", 78),
        ("any", 1326),
        ("Random", 1326),
        ("QQ+,AQs,A5s-A2s,KQo:0.5", 50),
        ("QQ+,KK,KhKd", 18),
    ],
)
def test_combinations_are_counted_once(text, count):
    assert len(weights_of(text)) == count


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("AKs", "AcKc,AdKd,AhKh,AsKs"),
        ("22", "2c2d,2c2h,2c2s,2d2h,2d2s,2h2s"),
        ("AKo", "AK,AKs:0"),
        ("QQ+", "QQ,KK,AA"),
        ("AJs+", "AJs,AQs,AKs"),
        ("KT+", "KT,KJ,KQ"),
        ("AKo+", "AKo"),
        ("99-77", "77,88,99"),
        ("77-99", "77,88,99"),
        ("A4s-A2s", "A2s,A3s,A4s"),
        ("K9o-KJo", "K9o,KTo,KJo"),
        ("T9s-76s", "T9s,98s,87s,76s"),
        ("86-T8", "86,97,T8"),
        ("kqO aks;tt\n99,", "KQo,AKs,TT,99"),
        ("KAs", "AKs"),
        ("A10s,1010,K♥10♥", "ATs,TT,KhTh"),
        ("A3s – A2s : 10 %, KK +", "A3s:0.1,A2s:.1,KK,AA"),
        ("AA:100%", "AA"),
        ("22+,33:0,44:0", "22,55+"),
        ("AA,[50.0]AQs,KQs[/50.0],[12,5]JJ[/12,5]", "AA,AQs:0.5,KQs:0.5,JJ:0.125"),
        ("AA:1.0001,KK:5e-02", "AA,KK:0.05"),
        ("3%", "88+"),
        ("Top 3 %, AA:0", "88-KK"),
        ("100%", "any"),
    ],
)
def test_shorthand_means_the_hands_written_out(short, long):
    assert weights_of(short) == weights_of(long)


def test_the_last_weight_wins():
    weights = weights_of("KK+:0.5,AA,AhAd:25%,KhKd:0")
    assert weights["KsKc"] == 0.5
    assert weights["AsAc"] == 1
    assert weights["AhAd"] == 0.25
    assert "KhKd" not in weights


def test_a_plus_after_a_connector_says_how_it_was_read():
    with pytest.warns(FoldsheetWarning, match="read as 76s alone.*write 76s-AKs"):
        assert weights_of("76s+") == weights_of("76s")


@pytest.mark.parametrize(
    ("advice", "entries"),
    [
        ("cannot be read", ["A", "AKx", "AKQ", "Ah", "QQ++", "QQ-", "22-44-66", "AhKh+", ":0.5"]),
        ("needs a weight", ["AA:", "AA:50", "AA:101%", "AA:-1", "AA:nan", "AA:0.5:1"]),
        ("different kinds", ["A5s-A2o", "A5s-K2s", "AA-AK", "QQ-AKs"]),
        ("decimal comma", ["AA:0,5", "AA:0,75"]),
        ("Write just AA", ["AAs", "AAo"]),
        ("repeats Ah", ["AhAh"]),
        ("Did you mean flush draw", ["nut flush draw", "flsh draw"]),
        ("needs a board", ["top pair+"]),
        ("half of a weight", ["[50]"]),
        ("needs a share", ["0%", "120%"]),
    ],
)
def test_a_bad_entry_is_quoted_with_advice(advice, entries):
    for entry in entries:
        with pytest.raises(FoldsheetError, match=advice) as caught:
            weights_of(f"JJ,{entry}")
        assert str(caught.value).startswith("their_range: ")
        assert f'"{entry}"' in str(caught.value)


@pytest.mark.parametrize("text", ["", " , ", "AA:0", "AA,AA:0%"])
def test_an_empty_range_is_refused(text):
    with pytest.raises(FoldsheetError, match="holds no hands"):
        weights_of(text)


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
@given(st.lists(st.sampled_from(["AK", "T9", "22", "Ah", "0.5", *"so+-:%, 01"])).map("".join))
def test_any_text_gives_a_sound_range_or_is_refused(text):
    try:
        weights = weights_of(text)
    except FoldsheetError:
        return
    assert weights
    assert all(len(cards) == 4 and 0 < weight <= 1 for cards, weight in weights.items())


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("two pair+", "two pair,trips,set,straight,flush,full house,quads,straight flush"),
        ("any pair", "weak pair+"),
        ("Middle Pair; SETS", "second pair,set"),
        ("gutshot+", "flush draw, open-ender, gutshot"),
        ("open ender:0.5 AA", "oesd:50%,AA"),
    ],
)
def test_classes_are_read_by_any_of_their_names(short, long):
    assert weights_of(short, "Th9h4c") == weights_of(long, "Th9h4c") != {}


def test_a_named_range_stands_for_its_hands(tmp_path):
    (study := tmp_path / "study.toml").write_text('ranges.bb-defend = "22+,AK"', encoding="utf-8")
    assert weights_of("QJs, BB-defend", source=study) == weights_of("QJs,22+,AK")


@settings(max_examples=30)
@given(st.lists(st.sampled_from(["TT+", "55-33", "A9s+", "A9o+", "KQ", "76s", "Ah5h"]), min_size=1))
def test_a_range_that_is_written_reads_back(parts):
    text = ",".join(parts)
    assert weights_of(range_as_written(text)) == weights_of(text)


def test_a_range_is_written_as_players_write_it():
    for text in ("TT+, 55-33, AQ+, A5s-A2s, KQo, 7h6h", "88+"):
        assert range_as_written(text) == text
    assert len(weights_of(range_as_written("any"))) == 1326
