import foldsheet
from foldsheet.printing.report import report_document
from foldsheet.sizing import Sizing

PERSIAN = "دست\N{ZERO WIDTH NON-JOINER}ها"


def test_a_title_and_a_label_keep_the_joiners_that_spell_them(tmp_path):
    path = tmp_path / "spots.csv"
    path.write_text(f"Member,Pot,Bet\n{PERSIAN} 1,60,30\n", encoding="utf-8")
    document = report_document(Sizing(foldsheet.load(path, title=PERSIAN)))
    html = document.printout().html(range(len(document.pages)))
    assert f"<title>{PERSIAN}</title>" in html
    assert f"{PERSIAN} 1" in html
