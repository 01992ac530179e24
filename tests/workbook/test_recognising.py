import re

import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.spreadsheets import edited, named, rewritten
from tests.support.workbooks import written


def test_only_our_untouched_output_may_be_replaced(copy_of, tmp_path):
    def refusal(path):
        before = path.read_bytes()
        with pytest.raises(FoldsheetError) as caught:
            written(path, bet="pot", equity=0)
        assert path.read_bytes() == before
        return str(caught.value)

    path = copy_of("small")
    assert "was edited" in refusal(edited(path, lambda workbook: None))
    patched = rewritten(
        path, tmp_path / "patched.xlsx", lambda _, xml: xml.replace(b">100.0<", b">90<")
    )
    assert "was edited" in refusal(patched)
    openpyxl.Workbook().save(theirs := tmp_path / "theirs.xlsx")
    assert "was not written by foldsheet" in refusal(theirs)
    theirs.write_bytes(path.read_bytes()[:5000])
    assert "damaged" in refusal(theirs)
    assert len(foldsheet.table(written(path, bet="pot", equity=0))) == 1


def test_a_workbook_is_known_without_its_document_properties(originals, tmp_path):
    def change(name, xml):
        return None if name == "docProps/custom.xml" else xml

    assert foldsheet.verify(rewritten(originals["small"], tmp_path / "bare.xlsx", change)) == []


def in_results(change):
    return lambda path: rewritten(
        path, path.with_stem("bad"), lambda n, xml: change(xml) if n.endswith("sheet8.xml") else xml
    )


def holding(content):
    def write(path):
        path.write_bytes(content(path.read_bytes()))
        return path

    return write


def newer(path):
    return edited(path, lambda workbook: setattr(named(workbook, "foldsheet_format"), "value", 4))


@pytest.mark.parametrize("read", [foldsheet.verify, foldsheet.load])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (
            holding(lambda data: b"\xd0\xcf\x11\xe0" + data),
            "(encrypted with a password|old Excel format)",
        ),
        (holding(lambda data: data[: len(data) // 2]), "is damaged"),
        (holding(lambda data: b""), "is (damaged|empty)"),
        (holding(lambda data: b"pot,bet\n1,2\n"), "is (no Excel|not a) workbook"),
        (in_results(lambda xml: xml[: len(xml) // 2]), "is damaged"),
        (in_results(lambda xml: None), "is damaged"),
        (newer, "has format 4, and this foldsheet reads up to format 3"),
        (lambda path: path.with_stem("missing"), "does not exist"),
        (lambda path: path.parent, "is a folder"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(make, cause, read, copy_of):
    path = make(copy_of("small"))
    with pytest.raises(FoldsheetError, match=f"{re.escape(str(path))} .*{cause}"):
        read(path)


def test_a_list_is_not_audited(tmp_path):
    (path := tmp_path / "spots.csv").write_bytes(b"pot")
    with pytest.raises(FoldsheetError, match="no workbook"):
        foldsheet.verify(path)


def test_someone_elses_workbook_is_not_audited(tmp_path):
    openpyxl.Workbook().save(path := tmp_path / "theirs.xlsx")
    with pytest.raises(FoldsheetError, match="was not written by foldsheet"):
        foldsheet.verify(path)


def test_a_file_that_unpacks_too_large_is_refused(originals, monkeypatch):
    monkeypatch.setattr("foldsheet.base.limits.WORKBOOK_BYTES", 2**10)
    with pytest.raises(FoldsheetError, match="unpacks to more than"):
        foldsheet.verify(originals["small"])
