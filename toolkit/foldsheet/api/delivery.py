"""What the jobs that write files share: where the files go, and printing them if we can."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from foldsheet.base.errors import InputError
from foldsheet.base.files.folder import Outputs
from foldsheet.base.files.names import check_name, safe_file_names
from foldsheet.base.files.paths import typed_path
from foldsheet.base.files.series import FileSeries
from foldsheet.base.progress import progress
from foldsheet.render.pdf.pictures import pictures
from foldsheet.render.pdf.printing import print_pdfs
from foldsheet.render.pdf.printout import NoEngineError, Printout
from foldsheet.study.study import Study

if TYPE_CHECKING:
    from foldsheet.render.document import Document

Writer = Callable[[Path], object]

USUAL_NAME = "foldsheet"


@dataclass(frozen=True)
class Destination:
    out: Path
    name: str | None = None
    force: bool = False

    def name_for(self, study: Study) -> str:
        if self.name is not None:
            check_name(self.name)
            return self.name
        stem = study.sources[0].stem if study.sources else USUAL_NAME
        try:
            check_name(stem)
        except InputError:
            [stem] = safe_file_names([stem])
        return stem


@dataclass
class Delivery:
    """Files on their way. Once it is over, it tells what was written and what could not be."""

    outputs: Outputs
    unprinted: NoEngineError | None = None
    _pdfs: list[tuple[Printout, Path]] = field(default_factory=list)
    _others: list[Callable[[], object]] = field(default_factory=list)
    _once_printed: list[Callable[[], None]] = field(default_factory=list)

    @property
    def written(self) -> list[Path]:
        return self.outputs.written

    def claim(self, name: str, series: FileSeries | None = None) -> Path | None:
        """The path to write in place of `name`, or None if the inputs came from that file."""
        return self.outputs.claim(name, _objection_to_unlisted, series)

    def add(self, name: str, write: Writer, series: FileSeries | None = None) -> None:
        if path := self.claim(name, series):
            self._others.append(partial(write, path))

    def add_pdf(
        self, name: str, printout: Printout, series: FileSeries | None = None
    ) -> Path | None:
        if path := self.claim(name, series):
            self._pdfs.append((printout, path))
        return path

    def add_web_page(self, stem: str, document: "Document") -> None:
        self.add(f"{stem}.html", lambda path: path.write_text(document.web_page(), "utf-8"))

    def add_pictures(self, stem: str, printout: Printout, pdf: Path | None) -> None:
        """A PNG of each page. `pdf` is what `add_pdf` gave, if the PDF is wanted too."""
        series = FileSeries(f"{stem} pictures", rf"{re.escape(stem)}-\d+\.png")

        def claim(page: int) -> Path | None:
            return self.claim(f"{stem}-{page}.png", series)

        paths = [claim(page) for page in range(1, printout.pages + 1)]
        printed = pdf or self.outputs.scratch_file()
        if not pdf:
            self._pdfs.append((printout, printed))

        def draw() -> None:
            with progress("Drawing pictures", len(paths)) as advance:
                for page, picture in enumerate(pictures(printed), start=1):
                    # A template of the user's own may run to more pages than were planned.
                    if path := paths[page - 1] if page <= len(paths) else claim(page):
                        path.write_bytes(picture)
                    advance(1)

        self._once_printed.append(draw)

    def write(self) -> None:
        """Write all that was added. A computer that cannot print still gets the other files."""
        try:
            print_pdfs(self._pdfs, meanwhile=self._write_others)
        except NoEngineError as error:
            self.unprinted = error
            self._write_others()
        else:
            for task in self._once_printed:
                task()

    def _write_others(self) -> None:
        with progress("Writing files", len(self._others)) as advance:
            for write in self._others:
                write()
                advance(1)

    def raise_if_unprinted(self) -> None:
        if self.unprinted:
            raise self.unprinted


def _objection_to_unlisted(path: Path) -> str | None:
    """Only a workbook, by its seal, can show that nobody has worked on it."""
    if path.suffix != ".xlsx":
        return "is not in the list of what foldsheet wrote there, so it may hold someone's work"
    from foldsheet.workbook.read.opening import reason_not_to_replace

    return reason_not_to_replace(path)


@contextmanager
def delivering(study: Study, destination: Destination) -> Iterator[Delivery]:
    folder = typed_path(destination.out)
    with Outputs(folder, force=destination.force, sources=study.sources) as outputs:
        yield Delivery(outputs)
