"""No output that a user has worked on is replaced, and no stale one is left to be sent."""

import stat
from pathlib import Path

import openpyxl
import pytest

import foldsheet
from foldsheet import FoldsheetError
from tests.support.asking import heard
from tests.support.command import attempt, succeed
from tests.support.folders import RECORD_NAME, contents


def write(folder, name="a", kind="csv", **settings):
    small = {"bet": "pot", "equity": 0, "charts": "fold-equity"}
    return foldsheet.build(out=folder, name=name, format=kind, **small | settings)[0]


@pytest.mark.parametrize("kind", ["pdf", "html", "csv", "png", "xlsx"])
def test_any_edit_to_any_kind_of_file_is_kept(tmp_path, kind):
    path = write(tmp_path, kind=kind)
    edited = path.read_bytes()[:-1] + b"!"  # of the same size
    path.write_bytes(edited)
    with pytest.raises(FoldsheetError, match="was edited"):
        write(tmp_path, kind=kind)
    assert contents(tmp_path) == {path.name: edited}
    write(tmp_path, kind=kind, force=True)
    assert contents(tmp_path).keys() == {path.name}
    assert path.read_bytes() != edited


def test_a_read_only_file_needs_force(tmp_path):
    write(tmp_path).chmod(stat.S_IREAD)
    with pytest.raises(FoldsheetError, match="read-only"):
        write(tmp_path, pot=77)
    assert b"77" in write(tmp_path, pot=77, force=True).read_bytes()


def test_the_record_moves_with_its_folder_and_does_not_grow(tmp_path):
    write(tmp_path / "here")
    folder = (tmp_path / "here").rename(tmp_path / "there")
    size = (folder / RECORD_NAME).stat().st_size
    write(folder, pot=77)
    write(folder, "b").unlink()
    write(folder)
    assert (folder / RECORD_NAME).stat().st_size == size


def test_a_damaged_line_of_the_record_costs_no_other(tmp_path):
    write(tmp_path, "a")
    write(tmp_path, "b")
    record = tmp_path / RECORD_NAME
    record.write_bytes(b"\xff\x00\n[1]\n7\n" + record.read_bytes()[:-20])
    write(tmp_path, "a", pot=77)
    with pytest.raises(FoldsheetError, match="is not in the list"):
        write(tmp_path, "b", pot=77)


class TestStaleFiles:
    @pytest.fixture
    def report(self, tmp_path):
        """Reports on these members, and gives the folder's files but for the group's."""

        def run(*members, **settings):
            rows = "".join(f"{member},flop,20,10\n" for member in members)
            (path := tmp_path / "week.csv").write_text(f"member,street,pot,bet\n{rows}", "utf-8")
            foldsheet.report(
                path, out=tmp_path / "out", **{"by": "member", "format": "csv"} | settings
            )
            own = (name.partition("week-report-")[2] for name in contents(tmp_path / "out"))
            return set(own) - {""}

        return run

    def test_only_a_gone_members_files_are_removed(self, report):
        report("a", "b", format="csv,xlsx")
        report("a", by="street")
        assert report("a") == {"a.csv", "a.xlsx", "flop.csv"}

    def test_edited_files_and_copies_are_named_and_kept_even_by_force(self, report, tmp_path):
        report("a", "b")
        first, second, copy = (tmp_path / f"out/week-report-{n}.csv" for n in ("a", "b", "copy"))
        second.write_bytes(b"notes")
        copy.write_bytes(first.read_bytes())
        files, (edited, unknown) = heard(report, "a", force=True)
        assert (second.name in edited, copy.name in unknown) == (True, True)
        assert files == {"a.csv", "b.csv", "copy.csv"}

    def test_a_change_of_case_leaves_one_file(self, report):
        report("a")
        assert [name.lower() for name in report("A")] == ["a.csv"]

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
