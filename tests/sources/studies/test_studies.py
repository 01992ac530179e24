import re
from itertools import product
from pathlib import Path

import pytest

import foldsheet
from tests.sources.files import refusal, saved
from tests.support.asking import STUDIES, heard, rows_of, web_page
from tests.support.command import succeed
from tests.support.web_pages import pages_of, text_of

STORED = Path(__file__).parent.parent / "fixtures" / "format-1.toml"


def test_a_stored_study_of_format_1_gives_its_figures():
    frame = foldsheet.table(STORED)
    held = {"stack": 200, "facing": 0, "invested": 0, "rake": 0.05, "rake_cap": 3, "bubble": 1.5}
    held |= {"caller_bubble": 1.2, "check_equity": 0.3}
    assert set(rows_of(frame, *held)) == {tuple(held.values())}
    grid = product([20, 45], [1 / 3, 2 / 3, 1, 1.5], [0, 0.1, 0.2, 0.3, 0.4])
    assert rows_of(frame[1:], "pot", "size", "equity") == [*map(pytest.approx, grid)]
    loss = 30 * 1.5 ** ((30 + 2 * 30) / (30 + 2 * 200))
    assert frame["ev"][0] == pytest.approx(0.3 * 28.5 + 0.7 * (0.2 * 57 - 0.8 * loss))
    assert rows_of(foldsheet.table(STORED, chart="streets"), "spr", "streets") == [(4, 3), (13, 3)]
    assert set(foldsheet.table(STORED, chart="multiway")["defenders"]) == {2, 3}


def test_a_stored_study_of_format_1_is_what_its_keywords_would_be():
    look = {"title": "Turn barrels", "author": "Tuesday group", "accent": "#8a2d3b", "unit": "bb"}
    look |= {"paper": "letter", "layout": "cards", "mono": True, "charts": "mdf,ev"}
    look |= {"logo": STORED.with_suffix(".svg"), "templates": STORED.parent}
    folds = {"fold": "balanced,station", "street": "turn"}
    stored, _ = heard(web_page, STORED)
    assert stored == heard(web_page, STORED, **look, **folds)[0]


def test_a_stored_study_of_format_1_keeps_its_opponent(tmp_path):
    text = STORED.read_text(encoding="utf-8").partition("[print]")[0]
    study = saved(tmp_path / "a.toml", text.replace('spots = "format-1.csv"', ""))
    frame = foldsheet.table(study, pot=20, bet="1/3,pot,2x", equity="50%", fold="station")
    assert frame["fold"].tolist() == pytest.approx([0.15, 0.3, 0.42])
    assert frame["equity"].tolist() == pytest.approx([0.5, 0.468, 0.42])


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("starter", 25),
        ("cash-game", 100),
        ("tournament-bubble", 50),
        ("study-group", 92),
        ("river", 14),
    ],
)
def test_the_shipped_studies_run_without_a_warning(name, rows):
    assert len(foldsheet.table(STUDIES / f"{name}.toml", columns="pot")) == rows


def test_the_starter_runs_with_every_commented_setting_in_use(tmp_path, studied, listed):
    listed("member,equity", "Player 1,20%", "Player 2,-")
    (tmp_path / "logo.png").write_bytes(STORED.with_suffix(".svg").read_bytes())
    succeed("new", starter := tmp_path / "starter.toml")
    text = re.sub(r"(?m)^# (?=\w+ = |\[)", "", starter.read_text(encoding="utf-8"))
    frame, _ = heard(foldsheet.table, foldsheet.load(studied(text)))
    assert frame[["stack", "facing", "rake_cap"]].notna().all(axis=None)
    assert set(frame["member"]) == {"Player 1", "Player 2"}


def test_all_problems_come_at_once_each_with_its_place(studied):
    path = studied(
        'format = "one"',
        'titel = "A"',
        "pot = 100",
        'spots = "missing.csv"',
        "[grid]",
        'bet = ["1/3", "huge"]',
        "Rake-Cap = 3",
        'paper = "a4"',
        'fold = "station"',
        "[opponents.station]",
        'fold = { "1/3" = "150%", 40 = "20%" }',
        "[opponents.nit]",
        'folds = "60%"',
        "[print]",
        'mono = "no"',
        'logo = "missing.png"',
    )
    expected = [
        "line 1, format: .* Write format = 1",
        "line 2, titel: .* Did you mean title",
        r"line 3, pot: .* belongs under \[grid\]",
        "line 4, spots: .*missing.csv does not exist",
        'line 6, grid.bet: "huge"',
        "line 7, grid.Rake-Cap: .* Did you mean rake_cap",
        r"line 8, grid.paper: .* belongs under \[print\]",
        'line 11, opponents.station.fold: "40" is not a share of the pot',
        'line 11, opponents.station.fold: "150%" is out of range',
        "line 12, opponents.nit: It needs its folds",
        "line 13, opponents.nit.folds: .* Did you mean fold",
        "line 15, print.mono: .* true or false",
        "line 16, print.logo: .*missing.png does not exist",
    ]
    for line, pattern in zip(refusal(path).splitlines()[1:], expected, strict=True):
        assert re.match(pattern, line.strip())


def test_a_newer_format_is_all_that_is_said(studied):
    message = refusal(studied("format = 2", "[novelty]"))
    assert "format 2, which is newer" in message
    assert "novelty" not in message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[grid]\nbet = 1/3  # small", 'line 2: .* Write bet = "1/3"'),
        ("[grid]\nbet = [1/3, pot]\nfold = 35%", r'\["1/3", "pot"\].\n.*line 3: .*"35%"'),
        ("[grid]\npot = 1\npot = 2", "line 3: .* repeats a name"),
        ('title = "open', "not closed"),
        ('title = "a\\qb"', "backslash"),
        ("[grid\npot = 1", "line 1: .* not a heading"),
        ("pot: 100", "like pot = 100"),
        ("[grid]\npot = [1, 2", "never closed"),
        ('[opponents.a]\n1/3 = "5%"', 'as in "1/3" = "5%"'),
        ("{\\rtf1\\ansi", "rich text"),
        ("grid = 5", r"must be a heading, \[grid\]"),
        ('[opponents]\nfold = "5%"', r"\[opponents.station\]"),
        ('[opponents.a]\nfold = { 0.5 = "5%" }', "sizes in quotation marks"),
        ('[opponents.a]\nfold = { "1/2" = "5%", "50%" = "6%" }', "already has"),
        ('[opponents.a]\nfold = { all-in = "5%" }', "not a share of the pot"),
        ('[opponents.a]\nfold = { pot = "-5%" }', "from 0% to 100%"),
        ("[opponents.a]\nfold = { pot = 0.3, 2x = 42 }", "0.3 beside 42"),
        ("[opponents.a]\nfold = 30\n[opponents.A]\nfold = 40", "only in its capitals"),
        ('title = "a"\nprint.title = "b"', "Keep only one"),
        ("spots = 5", "not a path"),
        ('spots = "study.toml"', "is a study"),
        ("grid.pot = 2026-01-02", "not a number or a text"),
        ('grid = { pot = "$5", bet = "2bb" }', "one unit"),
        ("grid.equity = 30\ngrid.outs = 9", "each give the equity"),
    ],
)
def test_mistakes_are_explained(studied, text, message):
    assert re.search(message, refusal(studied(text)))


@pytest.mark.parametrize(
    "name",
    [
        "balanced",
        "Balanced guy",
        "35",
        "1e-1",
        "",
        " a",
        "a,b",
        "a*",
        "a?",
        "~a",
        "=a",
        "<a",
        "TRUE",
    ],
)
def test_names_that_an_opponent_may_not_have(studied, name):
    assert "The name" in refusal(studied(f'[opponents."{name}"]', 'fold = "30%"'))


def test_curves_are_sorted_and_their_bare_shares_are_read_alike(studied):
    path = studied(
        '[opponents."Loose reg 2"]',
        'fold = { 2x = 42, "0.5" = 20, b75 = "25%" }',
        "equity_shift = { pot = -0.05 }",
    )
    frame = foldsheet.table(path, bet="1/2,3/4,2x", equity="30%", fold="Loose reg 2")
    assert frame["fold"].tolist() == pytest.approx([0.2, 0.25, 0.42])
    assert frame["equity"].tolist() == pytest.approx([0.25] * 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_study_as_windows_saves_it(tmp_path, encoding):
    (tmp_path / "lists").mkdir()
    saved(tmp_path / "lists" / "new.csv", "pot\n10\n")
    text = 'title = "The “big” one"\r\nspots = "lists\\new.csv"\r\n[grid]\r\nbet =\xa0“½”\r\n'
    study = saved(tmp_path / "STUDY.TOML", text, encoding)
    assert rows_of(foldsheet.table(study), "pot", "bet") == [(10, 5)]
    assert "The “big” one" in text_of(*pages_of(foldsheet.build, study, charts="mdf"))


def test_cards_in_the_grid(studied):
    path = studied("[grid]", 'hand = "AhKh"', 'board = ["Qh", "7h", "2c"]', 'range = "QQ,JJ"')
    assert foldsheet.table(path)["equity"][0] == pytest.approx(0.44007, abs=1e-5)
