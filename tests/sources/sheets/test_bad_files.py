import random
import re
import zipfile

import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from foldsheet.base import limits
from tests.sources.files import contents, refusal, workbook

COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ODS = """<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
 xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
 xmlns:x="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><t:table>
<t:table-row><t:table-cell><x:p>pot</x:p></t:table-cell></t:table-row>{}
</t:table></o:document-content>"""


def packed(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, data in parts.items():
            package.writestr(name, data)
    return path


def parts_of(path):
    with zipfile.ZipFile(path) as package:
        return {name: package.read(name) for name in package.namelist()}


@pytest.fixture
def book(tmp_path):
    rows = [["pot", "bet", "note"], [100, (0.75, "0%"), "first"], [50, 20, "second"]]
    return workbook(tmp_path / "spots.xlsx", Spots=rows)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.toml", b"", "is empty"),
        ("a.csv", b"\xef\xbb\xbf\r\n,,\r\n", "is empty"),
        ("a.csv", b"pot,bet\n", "has no spots"),
        ("a.csv", b"100,pot,35\n20,1/2,10\n", 'no header that names an input, only "100,pot,35"'),
        ("a.txt", b"pot bet\n100 50\n", "commas, semicolons or tabs"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("a.csv", b"\xff\xfep\0o\0t", "damaged"),
        ("a.csv", b'pot,note\n1,"open\n2,b\n3,c\n', "row 2: a quotation mark"),
        ("a.csv", b'm,pot,bet\na,9,5\n",20,5\n",30,5\n', "row 3: a quotation mark"),
        pytest.param("a.csv", b"pot,n\n1," + b"x" * 200_000, "row 2: a cell has more", id="long"),
        pytest.param("a.csv", b"pot,n\n" + b"1," * 20_000, "20,001 cells", id="wide"),
        ("a.xlsx", b"pot,bet\n1,2\n", "end its name in .csv"),
        ("a.xlsx", b"PK\x03\x04 and no more", "damaged"),
        ("a.xlsx", COMPOUND + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.xlsx", COMPOUND, "old Excel format"),
        ("a.xls", COMPOUND, "save it as .xlsx"),
        ("a.pdf", b"%PDF", "A study ends in .toml"),
    ],
)
def test_the_cause_is_named(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    assert cause in refusal(tmp_path / name)


def test_a_missing_file_and_a_folder(book):
    assert "does not exist. Did you mean spots.xlsx?" in refusal(book.with_name("Spot.xlsx"))
    assert "does not exist" in refusal(book.parent / "nowhere" / "study.toml")
    assert "is a folder" in refusal(book.parent)
    assert "Check its name" in refusal(book.with_name("x" * 300))


def test_an_encrypted_ods(tmp_path):
    parts = {"content.xml": b"\x07", "META-INF/manifest.xml": "<manifest:encryption-data/>"}
    assert "is encrypted" in refusal(packed(tmp_path / "spots.ods", parts))


def test_size_counts_unpacked(book, listed, monkeypatch):
    monkeypatch.setattr(limits, "LIST_BYTES", 2**20)
    packed(book, parts_of(book) | {"padding": bytes(3 * 2**20)})
    assert "unpacks to 4 MB, and the limit is 1 MB" in refusal(book)
    assert "has 2 MB" in refusal(listed("pot", "100\n" * 400_000))


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_laid_out(book, tmp_path):
    loaded = openpyxl.load_workbook(book)
    loaded.active["XFD1048576"] = "stray"
    loaded.save(book)
    assert "reaches to cell XFD1048576" in refusal(book)
    row = '<t:table-row t:number-rows-repeated="9999999"><t:table-cell><x:p>1</x:p></t:table-cell>'
    path = packed(tmp_path / "spots.ods", {"content.xml": ODS.format(row + "</t:table-row>")})
    assert "reaches to cell A10000000" in refusal(path)


def test_zeros_that_stand_in_for_results_are_not_believed(tmp_path):
    path = workbook(tmp_path / "spots.xlsx", Spots=[["pot", "equity"], [100, "=9/46"]])
    parts, sheet = parts_of(path), "xl/worksheets/sheet1.xml"

    def storing(result):
        text = parts[sheet].replace(b"<v />", b"<v></v>").replace(b"<v></v>", b"<v>%b</v>" % result)
        return packed(path, parts | {sheet: text})

    assert "(cell B2): Its formula was saved without a result" in refusal(storing(b"0"))
    assert contents(storing(b"0.2"))["equity"] == [0.2]


@pytest.mark.filterwarnings("ignore::foldsheet.FoldsheetWarning")
def test_a_spoilt_workbook_is_read_or_refused(book):
    parts, dice, refused = parts_of(book), random.Random(5), 0
    for _ in range(200):
        name = dice.choice(list(parts))
        at = dice.randrange(len(parts[name]))
        spoilt = parts[name][:at] + dice.choice([b"", b"9", b"z", b"-"]) + parts[name][at + 1 :]
        try:
            foldsheet.load(packed(book, parts | {name: spoilt}))
        except FoldsheetError:
            refused += 1
    assert refused > 20


def test_a_stray_cell_on_another_sheet_does_no_harm(book):
    loaded = openpyxl.load_workbook(book)
    loaded.create_sheet("Notes")["XFD1048576"] = "stray"
    loaded.save(book)
    assert contents(book)["pot"] == [100, 50]


def test_a_duration_of_any_length_is_a_label(tmp_path):
    rows = [["pot", "bet", "time"], [100, 50, (1e12, "[h]:mm")], [60, 20, (0.5, "[h]:mm")]]
    found = contents(workbook(tmp_path / "spots.xlsx", Spots=rows))
    assert found["time"] == ["1000000000000", "12:00:00"]


def test_cells_without_addresses_follow_one_another(book):
    parts, sheet = parts_of(book), "xl/worksheets/sheet1.xml"
    expected = contents(book)
    bare = re.sub(rb' r="\w+"', b"", parts[sheet])
    assert contents(packed(book, parts | {sheet: bare})) == expected


def test_strict_open_xml_is_named(book):
    usual, strict = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml"
    parts = {name: xml.replace(usual, strict) for name, xml in parts_of(book).items()}
    assert "“Strict Open XML” is not read" in refusal(packed(book, parts))
