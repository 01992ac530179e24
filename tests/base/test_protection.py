"""No output that a user has worked on is replaced, and no stale one is left to be sent."""

import stat
from pathlib import Path

import openpyxl
import pytest

from foldsheet.base.errors import FoldsheetError, FoldsheetWarning
from foldsheet.base.files.checksums import RECORD_NAME
from foldsheet.base.files.folder import Outputs
from foldsheet.base.files.series import FileSeries
from tests.support.command import attempt, succeed
from tests.support.folders import contents

MEMBERS = FileSeries("week by member", r"week-.+")


def write(folder, *names, content=b"new", series=None, **options):
    with Outputs(folder, **options) as outputs:
        for name in names:
            outputs.claim(name, lambda path: "is a stranger", series).write_bytes(content)
    return outputs


@pytest.mark.parametrize("name", ["a.pdf", "a.html", "a.csv", "a-1.png", "a.xlsx", "a.toml"])
def test_any_edit_to_any_kind_of_file_is_kept(tmp_path, name):
    write(tmp_path, name, content=b"first")
    write(tmp_path, name, content=b"12345")
    (tmp_path / name).write_bytes(b"12346")
    with pytest.raises(FoldsheetError, match="was edited"):
        write(tmp_path, name)
    assert contents(tmp_path) == {name: b"12346"}
    write(tmp_path, name, force=True)
    assert contents(tmp_path) == {name: b"new"}


def test_a_read_only_file_needs_force(tmp_path):
    write(tmp_path, "a.csv", content=b"old")
    (tmp_path / "a.csv").chmod(stat.S_IREAD)
    with pytest.raises(FoldsheetError, match="read-only"):
        write(tmp_path, "a.csv")
    write(tmp_path, "a.csv", force=True)
    assert contents(tmp_path) == {"a.csv": b"new"}


def test_the_record_moves_with_its_folder_and_does_not_grow(tmp_path):
    write(tmp_path / "here", "a.csv", content=b"old")
    folder = (tmp_path / "here").rename(tmp_path / "there")
    size = (folder / RECORD_NAME).stat().st_size
    write(folder, "a.csv", "b.csv")
    (folder / "b.csv").unlink()
    write(folder, "a.csv")
    assert (folder / RECORD_NAME).stat().st_size == size


def test_a_damaged_line_of_the_record_costs_no_other(tmp_path):
    write(tmp_path, "a.csv", "b.csv")
    record = tmp_path / RECORD_NAME
    record.write_bytes(b"\xff\x00\n[1]\n7\n" + record.read_bytes()[:-20])
    write(tmp_path, "a.csv")
    with pytest.raises(FoldsheetError, match="stranger"):
        write(tmp_path, "b.csv")


class TestStaleFiles:
    def test_only_a_gone_members_files_are_removed(self, tmp_path):
        write(tmp_path, "week-a.pdf", "week-a.xlsx", "week-b.pdf", "week-b.xlsx", series=MEMBERS)
        write(tmp_path, "week-flop.pdf", series=FileSeries("week by street", MEMBERS.pattern))
        removed = write(tmp_path, "week-a.pdf", series=MEMBERS).removed
        assert [path.name for path in removed] == ["week-b.pdf", "week-b.xlsx"]
        assert set(contents(tmp_path)) == {"week-a.pdf", "week-a.xlsx", "week-flop.pdf"}

    def test_edited_files_and_copies_are_named_and_kept_even_by_force(self, tmp_path):
        write(tmp_path, "week-a.pdf", "week-b.pdf", series=MEMBERS)
        (tmp_path / "week-b.pdf").write_bytes(b"notes")
        (tmp_path / "week-copy.pdf").write_bytes(b"new")
        with pytest.warns(FoldsheetWarning) as said:
            write(tmp_path, "week-a.pdf", series=MEMBERS, force=True)
        edited, unknown = (str(each.message) for each in said)
        assert "week-b.pdf" in edited
        assert "week-copy.pdf" in unknown
        assert len(contents(tmp_path)) == 3

    def test_a_change_of_case_leaves_one_file(self, tmp_path):
        write(tmp_path, "week-a.pdf", content=b"old", series=MEMBERS)
        write(tmp_path, "week-A.pdf", series=MEMBERS)
        assert list(contents(tmp_path).values()) == [b"new"]

    def test_a_renamed_member(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        for member in ("Player 1", "Player 2"):
            Path("week.csv").write_text(f"member,pot,bet\n{member},20,10\n", encoding="utf-8")
            said = succeed("report week.csv --by member --format xlsx").err
        assert "week-report-Player-1.xlsx" in said
        assert set(contents(Path("outputs"))) == {"week-report.xlsx", "week-report-Player-2.xlsx"}


class TestFilesWithNoRecord:
    BUILD = "build --bet pot --equity 20% --charts mdf --out . --format"

    @pytest.mark.parametrize("kind", ["pdf", "csv", "html", "png"])
    def test_even_an_untouched_one_needs_force_once(self, tmp_path, monkeypatch, kind):
        monkeypatch.chdir(tmp_path)
        succeed(f"{self.BUILD} {kind}")
        Path(RECORD_NAME).unlink()
        before = contents(tmp_path)
        said = " ".join(attempt(f"{self.BUILD} {kind} --pot 60").err.split())
        assert f".{kind} is not in the list" in said
        assert "--force" in said
        assert contents(tmp_path) == before
        succeed(f"{self.BUILD} {kind} --pot 60 --force")
        succeed(f"{self.BUILD} {kind} --pot 70")

    def test_a_workbook_is_replaced_only_while_its_seal_holds(self, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        for _ in range(2):
            succeed(f"{self.BUILD} xlsx")
            Path(RECORD_NAME).unlink()
        book = openpyxl.load_workbook("foldsheet.xlsx")
        book.create_sheet("My notes")
        book.save("foldsheet.xlsx")
        assert "foldsheet.xlsx was edited" in attempt(f"{self.BUILD} xlsx").err
