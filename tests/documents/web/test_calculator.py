"""The calculator in Chromium at 375 px."""

import random
import re

import pytest

import foldsheet
from tests.documents.sheets import (
    LONG_NAME,
    OPPONENT,
    web_page,
)
from tests.support.phones import HEIGHT, WIDTH

TOURNAMENT = {"stacks": "14.5,39,25,20", "payouts": "50,30,20", "facing": "1", "invested": "0.5"}
CARDS = {"hand": "9h8h", "board": "Kh7h2c3s", "their_range": "KQ,KJ,77,22,TT-88,A7s,AQ,AJs,QJs"}
_TYPE_AND_READ = """(typed) => {
  const form = document.querySelector("#calculator form");
  for (const [name, text] of Object.entries(typed)) form.elements[name].value = text;
  form.dispatchEvent(new Event("input"));
  const said = [...document.querySelectorAll("[data-say]")];
  return Object.fromEntries(said.map((each) => [each.dataset.say, each.textContent]));
}"""


@pytest.fixture(scope="module")
def plain():
    return web_page()


def answers(page, **typed):
    return page.evaluate(_TYPE_AND_READ, typed)


def assert_as_spot(shown, spot, names):
    """To the last digit that is shown: cents, or tenths of a per cent."""
    for name in names:
        if spot[name] is None or shown[name] == "none":
            assert (shown[name], spot[name]) in (("", None), ("none", 0)), name
            continue
        figure = float(re.sub(r"[^\d.-]", "", shown[name].replace("−", "-")))
        scale, leeway = (1, 0.005001) if name.endswith("ev") else (100, 0.05001)
        leeway *= 2 if "<" in shown[name] else 1
        assert figure == pytest.approx(spot[name] * scale, abs=leeway), name


def assert_verdict_follows(shown, spot):
    is_made = shown["bet_verdict"].startswith(("bet", "raise"))
    if spot["ev"] < 0 or spot["gain"] < 0:
        assert not is_made
    elif spot["check_equity_to_match"] is None or spot["check_equity_to_match"] > 0:
        assert is_made


def assert_bet_as_spot(shown, **inputs):
    spot = foldsheet.spot(**inputs)
    assert_as_spot(shown, spot, ["breakeven_fold", "ev", "mdf"])
    assert_verdict_follows(shown, spot)
    told = " ".join(str(spot).split())
    *_, against_checking = shown["bet_reasons"].strip().split(". ")
    assert against_checking in told
    assert all(limit in told for limit in re.findall(r"[\d.]+%", shown["bet_verdict"]))


def assert_call_as_spot(shown, **inputs):
    spot = foldsheet.spot(**inputs)
    assert_as_spot(shown, spot, ["facing_call_equity", "facing_call_ev", "facing_mdf"])
    assert shown["call_verdict"].startswith(spot["facing_verdict"])
    assert ("unless" in shown["call_verdict"]) == ("unless you can win" in str(spot))


@pytest.mark.parametrize(
    "game",
    [
        {},
        {"rake": "10%", "rake_cap": "$7", "drop": "$2", "chip": "$1", "stack": "$120"},
        {"bubble": "1.6", "caller_bubble": "1.2", "realisation": "85%", "stack": "90bb"},
    ],
)
def test_seeded_spots_get_the_figures_and_verdicts_of_spot(phone, game):
    page, chance, verdicts = phone(web_page(charts="mdf", **game)), random.Random(18), set()
    for _ in range(25):
        pot = round(chance.uniform(15, 150), 2)
        size = chance.choice([f"{chance.uniform(5, 200):.1f}", "1/3", "75%", "pot", "2x"])
        equity, fold = (f"{chance.choice([0, 100, *range(2, 80, 5)])}%" for _ in range(2))
        shown = answers(page, pot=pot, bet=size, equity=equity, fold=fold)
        assert_bet_as_spot(shown, pot=pot, bet=size, equity=equity, fold=fold, **game)
        facing = foldsheet.spot(pot=pot, bet=size, **game)["bet"]
        assert_call_as_spot(shown, pot=pot, facing=facing, equity=equity, **game)
        verdicts.add(shown["bet_verdict"])
    assert len(verdicts) > 3


def test_a_raise_with_outs_counts_one_card_for_the_call(phone):
    page = phone(web_page(charts="mdf", pot="60", facing="20", outs="9", stack="300"))
    spot = {"pot": 60, "facing": 40, "outs": 9, "stack": 300}
    shown = answers(page, **spot, bet="3x", fold="45")
    assert shown["facing_call_ev"] == "−13.19"
    assert "68.89" in shown["call_verdict"]
    assert_call_as_spot(shown, **spot)
    assert_bet_as_spot(shown, **spot, bet="3x", fold="45%")
    shown = answers(page, pot=120, facing=80, stack=80)
    assert (shown["facing_call_ev"], shown["call_verdict"], shown["ev"]) == ("+17.91", "call", "–")


def test_an_opponent_gives_the_folds_at_each_size(phone):
    page = phone(web_page(charts="mdf", fold=LONG_NAME))
    for size in ("20", "70", "500"):
        row = foldsheet.table(OPPONENT, bet=size, equity=0.3, fold=LONG_NAME).squeeze()
        shown = answers(page, bet=size, equity="30")
        assert_as_spot(shown, row, ["breakeven_fold", "ev", "mdf"])
        assert_verdict_follows(shown, row)
    assert page.get_by_label("They fold (%)").input_value() == "42"
    page.get_by_label("Opponent").select_option(index=0)
    assert page.get_by_label("They fold (%)").is_enabled()
    page.get_by_label("They fold (%)").fill("17")
    page.get_by_label("Opponent").select_option(index=1)
    page.get_by_label("Opponent").select_option(index=0)
    assert page.get_by_label("They fold (%)").input_value() == "17"


def test_the_folds_and_equity_are_those_counted_for_each_size(phone):
    page = phone(web_page(charts="mdf", **CARDS, bet="1/3,2/3,2x"))
    rows = page.locator("table[data-seat=bet] [data-figure=ev]").all_inner_texts()
    for size, ev in zip(("1/3", "2/3", "2x"), rows, strict=True):
        spot = foldsheet.spot(bet=size, **CARDS)
        assert_as_spot(answers(page, bet=size), spot, ["ev", "breakeven_fold"])
        assert float(page.input_value("[name=fold]")) == pytest.approx(spot["fold"] * 100, abs=0.05)
        assert float(ev.replace("−", "-")) == pytest.approx(spot["ev"], abs=0.005)
    assert answers(page, bet="77")["ev"] == "–"
    assert "your own read" in page.inner_text("#field-fold-problem")
    assert answers(page, bet="2/3")["ev"] != "–"


def test_a_close_call_says_what_the_hand_must_realise(phone, plain):
    shown = answers(phone(plain), pot=100, bet=50, equity=32)
    assert "realises 78% of its equity" in shown["call_reasons"]


def test_a_call_needs_no_folds(phone, plain):
    shown = answers(phone(plain), pot=60, bet=30, equity=30, fold="")
    assert (shown["facing_call_ev"], shown["ev"]) == ("+6", "–")


def test_the_page_reads_what_the_command_reads(phone, plain):
    page = phone(plain)
    sizes = "half pot,half,two thirds,½,⅔ pot,1½ pot,1 1/2,b33,75%,2x,1.5k,$40,€7"
    for size in sizes.split(","):
        shown = answers(page, pot="$1.2k", bet=size)["your_bet"]
        bet = foldsheet.spot(pot=1200, bet=size)["bet"]
        assert f" {bet:,g} into 1,200" in shown, size


def test_prize_money_is_only_offered_where_it_was_counted(phone):
    page = phone(web_page(charts="mdf", pot="0", bet="2.5x,all-in", **TOURNAMENT))
    assert page.locator("[name=pot], [name=facing], [name=stack], input[name=bet]").count() == 0
    for label, size in (("2.5×", "2.5x"), ("All-in", "all-in")):
        shown = answers(page, bet=label, equity="35", fold="80")
        assert_bet_as_spot(shown, pot=0, bet=size, equity=0.35, fold=0.8, **TOURNAMENT)
        assert_call_as_spot(shown, pot=0, equity=0.35, **TOURNAMENT)
    assert shown["breakeven_fold"] == "86.7%"


def test_counted_cards_can_be_typed_over(phone):
    page = phone(web_page(charts="mdf", **CARDS, range="top pair+", bet="2/3"))
    typed = [page.input_value(f"[name={name}]") for name in ("equity", "fold", "check_equity")]
    assert typed == ["19.1", "56.5", "24.3"]
    page.get_by_label("Your equity (%)").fill("40")
    assert page.input_value("[name=check_equity]") == ""
    reads = {"equity": "30%", "fold": "40%", "check_equity": "45%"}
    assert_bet_as_spot(answers(page, bet="50", **reads), bet=50, **reads)


def test_the_game_is_stated(phone):
    game = {"rake": "10%", "rake_cap": "$7", "drop": "$2", "chip": "$1", "bubble": "1.25"}
    stated = phone(web_page(charts="mdf", **game)).inner_text(".cautions")
    assert [value for value in game.values() if value not in stated] == []


def test_the_tables_follow_the_typing(phone, plain):
    page = phone(plain)
    for label, text in (("Pot before", "60"), ("Bet", "30"), ("equity (%)", "30"), ("d (%)", "40")):
        page.get_by_label(label, exact=label == "Bet").tap()
        page.keyboard.type(text)
    rows = page.locator("#calculator tr.marked").all_inner_texts()
    assert [row.split("\t") for row in rows] == [
        ["½ pot", "30.00", "66.7%", "25.0%", "+6.00"],
        ["½ pot", "30.00", "none", "none", "+27.60"],
    ]
    page.get_by_role("button", name="⅔ pot").tap()
    page.get_by_label("Your equity, by sliding").fill("10")
    page.get_by_label("Pot before").fill("90")
    assert page.inner_text("[data-say=their_bet]").endswith("60 into 90")
    assert page.inner_text("[data-say=facing_call_ev]") == "−39"


def test_amounts_are_read_as_people_type_them(phone):
    page = phone(web_page(charts="mdf", unit="$"))
    typed = {"1,500": "$1,500", "12,5": "$12.50", " $40 ": "$40", ".5": "$0.50", "0,125": "$0.125"}
    shown = {text: answers(page, pot=text, bet="pot")["your_bet"].split()[-1] for text in typed}
    assert shown == typed


def test_bad_input_is_named_and_leaves_no_old_figure(phone, plain):
    page = phone(plain)
    bad = {
        "pot": ["", "abc", "-5", "1e999", "1.2.3", "<img src=x>", "9" * 30],
        "bet": ["", "0", "1/0", "0.5", "half of it", "-1/2"],
        "equity": ["", "101", "-1", "0.35", "NaN"],
    }
    for name, texts in bad.items():
        field, good = page.locator(f"[name={name}]"), page.input_value(f"[name={name}]")
        for text in texts:
            assert not re.search(r"\d", "".join(answers(page, **{name: text}).values())), text
            assert field.get_attribute("aria-invalid") == "true"
            assert page.inner_text(f"#{field.get_attribute('aria-describedby')}")
        assert set(page.locator("#calculator td").all_inner_texts()) == {"–"}
        assert answers(page, **{name: good})["ev"] == "+30"
    for impossible in ({"bet": "all-in"}, {"bet": "50", "pot": "0"}):
        assert answers(page, **impossible)["ev"] == "–"
        assert page.inner_text("[data-seat=bet] .problem")


def test_it_suits_a_thumb_and_a_keyboard(phone, plain):
    page = phone(plain)
    assert page.evaluate("document.documentElement.scrollWidth") == WIDTH
    for control in page.locator("#calculator :is([type=text], button), .links a").all():
        assert control.bounding_box()["height"] >= 44
    for button in page.locator(".sizes button").all():
        assert button.bounding_box()["x"] + button.bounding_box()["width"] <= WIDTH
    last = page.locator("[data-say=ev]").bounding_box()
    assert last["y"] + last["height"] <= HEIGHT
    assert page.get_by_role("textbox", name=re.compile(r"\w")).count() == 4
    assert page.locator("[type=text][inputmode=decimal]").count() == 3  # a bet needs / and %

    page.get_by_label("Pot before").focus()
    for text in ("100", "100", "20", "25"):
        page.keyboard.type(text)
        page.keyboard.press("Enter")
    assert page.inner_text("[data-say=ev]") == "−5"
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    page.locator("[name=bet]").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert page.input_value("[name=bet]") == "¼ pot"


def test_a_link_leads_to_its_chart(phone, plain):
    page = phone(plain)
    page.get_by_role("link", name="Equity needed").tap()
    heading = page.get_by_role("heading", name="How much equity do you need?")
    assert 44 <= heading.bounding_box()["y"] < 100
    page.get_by_role("link", name="Calculator").tap()
    assert page.get_by_label("Pot before").bounding_box()["y"] < HEIGHT / 2


def test_without_scripts_there_are_only_the_pages_and_their_links(phone, plain):
    page = phone(plain, java_script_enabled=False)
    assert not page.locator("#calculator").is_visible()
    assert page.locator(".page:visible").count() == 2
    assert page.locator(".links a:visible").count() == 3


def test_a_users_text_stays_text(phone, tmp_path):
    text = "a</script><img src=x>{ev}"
    study = tmp_path / "study.toml"
    study.write_text(f'[opponents."{text}"]\nfold = {{ pot = "40%" }}', encoding="utf-8")
    page = phone(web_page(study, title=text, unit="<b>$&", charts="mdf"))
    page.get_by_label("Opponent").select_option(text)
    assert text in page.inner_text("#calculator header")
    assert text in page.inner_text("[data-say=bet_reasons]")
    assert page.inner_text("[data-say=ev]") == "+16 <b>$&"
    assert page.locator("img, b").count() == 0


def test_a_template_with_no_place_for_it_still_gets_the_calculator(phone, tmp_path):
    (tmp_path / "pages").mkdir()
    bare = (
        '<meta charset="utf-8">{% for page in pages %}{% include "pages/page.html" %}{% endfor %}'
    )
    (tmp_path / "pages" / "document.html").write_text(bare, encoding="utf-8")
    assert answers(phone(web_page(templates=tmp_path, charts="mdf")))["ev"] == "+30"


@pytest.mark.parametrize("unit", ["", "$", "bb", "chips", "R$"])
def test_figures_are_written_as_the_command_writes_them(phone, unit):
    page = phone(web_page(charts="mdf", bet="pot", unit=unit))
    # These give halves to round, a lone chip, almost nothing, nothing, and millions.
    spots = [(1.005, 1, 100), (10, 2.675, 0), (1, 1, 100), (1, 0.001, 0), (5, 5, 50), (9, 23, 0)]
    for pot, bet, fold in [*spots, (1234567.891, 500_000, 100)]:
        typed = {
            "pot": f"{pot:.4f}",
            "bet": f"{bet / pot:.10%}",
            "equity": "0%",
            "fold": f"{fold}%",
        }
        shown = answers(page, **typed)
        told = str(foldsheet.spot(**typed, unit=unit))
        for name in ("ev", "breakeven_fold", "mdf"):
            assert re.search(rf"\s{re.escape(shown[name])}(?![\w]|\.\d)", told), (name, shown, told)
