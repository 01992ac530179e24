import errno
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from foldsheet import FoldsheetError, FoldsheetWarning
from foldsheet.base.files.folder import Outputs
from tests.support.folders import contents

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and modes")

PAUSING_RUN = """
import signal, sys
from pathlib import Path
from foldsheet.base.files.folder import Outputs

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits these
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # as ignored
with Outputs(Path(sys.argv[1])) as outputs:
    with outputs.claim("a.csv", lambda path: None).open("wb", buffering=0) as file:
        file.write(b"half")
        print("writing", flush=True)
        sys.stdin.readline()
        file.write(b" and half")
"""


def ours(path):
    return None


def edited(path):
    return "was edited since foldsheet wrote it"


def write(folder, *names, if_unrecorded=ours, meanwhile=lambda: None, **options):
    with Outputs(folder, **options) as outputs:
        for temporary in [outputs.claim(name, if_unrecorded) for name in names]:
            if temporary:
                temporary.write_bytes(b"new")
        meanwhile()
    return outputs.written


def raising(error):
    def fail(*_):
        raise error

    return fail


@contextmanager
def run_in_mid_write(folder):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PAUSING_RUN, folder], **pipes) as run:
        assert run.stdout.readline().strip() == b"writing"
        yield run


def message_of(script, folder):
    """What a script in another process is told, where it may change its limits and its user."""
    whole = (
        "import os, resource\nfrom pathlib import Path\nfrom foldsheet import FoldsheetError\n"
        f"from foldsheet.base.files.folder import Outputs\n{script}\n"
        "try:\n"
        "    with Outputs(Path('.')) as outputs:\n"
        "        outputs.claim('a.csv', lambda path: None).write_bytes(bytes(10_000))\n"
        "except FoldsheetError as error:\n"
        "    print(error)\n"
    )
    return subprocess.check_output([sys.executable, "-B", "-c", whole], cwd=folder, text=True)


@pytest.fixture
def folder(tmp_path):
    """A folder that holds an earlier output."""
    (tmp_path / "a.csv").write_bytes(b"old")
    return tmp_path


class TestWriting:
    def test_files_take_their_names_only_at_the_end(self, tmp_path):
        folder = tmp_path / "new" / "deep"
        with Outputs(folder) as outputs:
            first, _unwritten, last = (outputs.claim(name, ours) for name in ("z", "m", "a"))
            last.write_bytes(b"2")
            first.write_bytes(b"1")
            assert first.parent == folder
            assert all(name.startswith(".") for name in contents(folder))
        assert outputs.written == [folder / "z", folder / "a"]
        assert contents(folder) == {"z": b"1", "a": b"2"}

    @posix_only
    def test_permissions_follow_the_umask(self, tmp_path):
        before = os.umask(0o027)
        try:
            [path] = write(tmp_path, "a.csv")
        finally:
            os.umask(before)
        assert path.stat().st_mode & 0o777 == 0o640

    def test_failed_work_removes_only_the_folders_made_for_it(self, tmp_path):
        (tmp_path / "mine").mkdir()
        with pytest.raises(FoldsheetError):
            write(tmp_path / "mine/new/deep", "a.csv", meanwhile=raising(FoldsheetError()))
        assert list(tmp_path.rglob("*")) == [tmp_path / "mine"]

    def test_a_name_cannot_be_claimed_twice(self, tmp_path):
        with pytest.raises(FoldsheetError, match="Two files"):
            write(tmp_path, "a.csv", "A.csv")

    def test_any_thread_may_write(self, tmp_path):
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(lambda number: write(tmp_path, f"{number}", "shared"), range(200)))
        assert contents(tmp_path) == dict.fromkeys([*map(str, range(200)), "shared"], b"new")


class TestExistingFiles:
    def test_our_untouched_file_is_replaced(self, folder):
        write(folder, "a.csv")
        assert contents(folder) == {"a.csv": b"new"}

    def test_an_edited_file_stops_the_whole_run(self, folder):
        with pytest.raises(FoldsheetError) as refusal:
            write(folder, "b.pdf", "a.csv", if_unrecorded=edited)
        assert str(refusal.value) == (
            f"{folder / 'a.csv'} was edited since foldsheet wrote it. "
            "Choose another --name or --out, or pass --force to replace it."
        )
        assert contents(folder) == {"a.csv": b"old"}

    def test_force_does_not_ask(self, folder):
        write(folder, "a.csv", if_unrecorded=raising(AssertionError()), force=True)
        assert contents(folder) == {"a.csv": b"new"}

    def test_an_edit_saved_during_the_run_is_kept(self, folder):
        with pytest.raises(FoldsheetError, match="was edited"):
            write(
                folder,
                "b.pdf",
                "a.csv",
                if_unrecorded=lambda path: None if path.read_bytes() == b"old" else edited(path),
                meanwhile=lambda: (folder / "a.csv").write_bytes(b"a coach's work"),
            )
        assert contents(folder) == {"a.csv": b"a coach's work"}

    @posix_only
    @pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
    def test_a_source_is_skipped_under_any_name_even_by_force(self, folder, link):
        link(folder / "alias", folder / "a.csv")
        with pytest.warns(FoldsheetWarning, match=r"a\.csv is skipped"):
            written = write(folder, "a.csv", "b.pdf", force=True, sources=[folder / "alias"])
        assert written == [folder / "b.pdf"]
        assert (folder / "a.csv").read_bytes() == b"old"

    def test_a_folder_is_never_replaced(self, tmp_path):
        (tmp_path / "a.csv").mkdir()
        with pytest.raises(FoldsheetError, match="is not a file"):
            write(tmp_path, "a.csv", force=True)


class TestOpenFiles:
    @pytest.mark.parametrize(
        "lock", ["~$foldsheet.xlsx", "~$oldsheet.xlsx", "~$ldsheet.xlsx", ".~lock.foldsheet.xlsx#"]
    )
    def test_a_lock_file_stops_all_but_force(self, tmp_path, lock):
        write(tmp_path, "foldsheet.xlsx", lock)
        with pytest.raises(FoldsheetError, match=r"spreadsheet program\. Close it.*stale.*--force"):
            write(tmp_path, "foldsheet.xlsx")
        assert write(tmp_path, "foldsheet.xlsx", force=True) == [tmp_path / "foldsheet.xlsx"]

    def test_a_neighbours_lock_is_no_obstacle(self, tmp_path):
        write(tmp_path, "myriver.xlsx", "river.xlsx", "~$river.xlsx")
        assert write(tmp_path, "myriver.xlsx") == [tmp_path / "myriver.xlsx"]

    def test_a_lock_does_not_hide_an_edit(self, folder):
        (folder / "~$a.csv").touch()
        with pytest.raises(FoldsheetError, match=r"was edited.*open in a spreadsheet program"):
            write(folder, "a.csv", if_unrecorded=edited)

    def test_a_file_that_windows_holds_stops_even_force(self, folder, monkeypatch):
        real_replace = Path.replace

        def replace(path, target):
            if target.name == "a.csv":
                raise PermissionError(errno.EACCES, "Access is denied")
            return real_replace(path, target)

        def open_in_excel():
            monkeypatch.setattr(Path, "replace", replace)

        with pytest.raises(FoldsheetError, match=r"a\.csv is open in a spreadsheet.*Close it"):
            write(folder, "b.pdf", "a.csv", force=True, meanwhile=open_in_excel)
        assert contents(folder) == {"a.csv": b"old"}


class TestDiskFaults:
    @pytest.mark.parametrize("out", ["a.csv", "a.csv/deeper"])
    def test_a_file_in_place_of_the_folder(self, folder, out):
        with pytest.raises(FoldsheetError, match=r"the folder .*a\.csv is a file.*--out"):
            write(folder / out, "b.pdf")

    @posix_only
    def test_a_read_only_folder(self, folder):
        folder.chmod(0o555)
        said = message_of(
            "if os.getuid() == 0: os.setuid(65534)  # root may write anywhere", folder
        )
        folder.chmod(0o755)
        assert "folder .: Permission denied. Choose another folder with --out." in said
        assert contents(folder) == {"a.csv": b"old"}

    @posix_only
    def test_a_write_that_the_system_cuts_short(self, folder):
        said = message_of("resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))", folder)
        assert "File too large" in said
        assert contents(folder) == {"a.csv": b"old"}

    def test_a_full_disk_is_reported_under_the_real_name(self, folder):
        def fill_the_disk():
            [temporary] = folder.glob("*.part")
            raise OSError(errno.ENOSPC, "No space left on device", str(temporary))

        with pytest.raises(FoldsheetError, match=r"a\.csv: No space left on device\. Free some"):
            write(folder, "a.csv", meanwhile=fill_the_disk)
        assert contents(folder) == {"a.csv": b"old"}

    @posix_only
    @pytest.mark.parametrize(("out", "name"), [("new", "n" * 300), ("new/" + "n" * 300, "a.csv")])
    def test_a_name_too_long(self, tmp_path, out, name):
        with pytest.raises(FoldsheetError, match=r"too long\. Choose a shorter"):
            write(tmp_path / out, name)
        assert contents(tmp_path) == {}

    def test_a_fault_elsewhere_is_not_blamed_on_the_folder(self, tmp_path):
        with pytest.raises(FoldsheetError, match=r"^Cannot use .*absent: No such file"):
            write(tmp_path / "new", "a.csv", meanwhile=(tmp_path / "absent").read_bytes)


@posix_only
class TestStoppedRuns:
    @pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
    def test_a_stopped_run_leaves_no_trace(self, folder, name):
        with run_in_mid_write(folder) as run:
            run.send_signal(getattr(signal, name))
            assert run.wait() != 0
        assert contents(folder) == {"a.csv": b"old"}

    def test_the_next_run_clears_up_after_a_killed_one(self, folder):
        with run_in_mid_write(folder) as run:
            run.kill()
        assert b"half" in contents(folder).values()
        (folder / ".foldsheet-notes.lock").write_bytes(b"mine")
        write(folder, "b.pdf")
        assert contents(folder) == {
            "a.csv": b"old",
            "b.pdf": b"new",
            ".foldsheet-notes.lock": b"mine",
        }

    def test_two_runs_into_one_folder_both_finish(self, folder):
        with run_in_mid_write(folder) as run:
            write(folder, "a.csv", "b.pdf")
        assert run.returncode == 0
        assert contents(folder) == {"a.csv": b"half and half", "b.pdf": b"new"}

    def test_a_kill_between_renames_waits_for_the_last(self, tmp_path, monkeypatch):
        real_replace = Path.replace

        def replace(path, target):
            real_replace(path, target)
            signal.raise_signal(signal.SIGTERM)

        monkeypatch.setattr(Path, "replace", replace)
        with pytest.raises(SystemExit):
            write(tmp_path, "a.csv", "b.pdf")
        assert contents(tmp_path) == {"a.csv": b"new", "b.pdf": b"new"}
        assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL

    def test_a_programs_own_handler_is_left_in_charge(self, tmp_path):
        heard = []
        before = signal.signal(signal.SIGTERM, lambda number, _: heard.append(number))
        try:
            write(tmp_path, "a.csv", meanwhile=lambda: signal.raise_signal(signal.SIGTERM))
        finally:
            signal.signal(signal.SIGTERM, before)
        assert heard == [signal.SIGTERM]
