"""What the jobs that write files share: where the files go, and printing them if we can."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from foldsheet.printing.engines import (
    NoEngineError,
    Printout,
    find_engine,
    is_our_pdf,
    print_pdfs,
)
from foldsheet.study.study import Study
from foldsheet.system.errors import InputError
from foldsheet.system.outputs import Outputs, check_name, safe_file_names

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
    _jobs: list[tuple[Printout, Path]] = field(default_factory=list)

    @property
    def written(self) -> list[Path]:
        return self.outputs.written

    def claim(self, name: str, is_ours: Callable[[Path], bool]) -> Path | None:
        fault = "was not written by foldsheet, or was edited since"
        return self.outputs.claim(name, lambda path: None if is_ours(path) else fault)

    def claim_workbook(self, name: str) -> Path | None:
        from foldsheet.workbook import obstacle

        return self.outputs.claim(name, obstacle)

    def claim_pdf(self, name: str, printout: Printout) -> Path | None:
        if path := self.claim(name, is_our_pdf):
            self.print_later(printout, path)
        return path

    def print_later(self, printout: Printout, path: Path) -> None:
        self._jobs.append((printout, path))

    def print(self) -> bool:
        """Print every PDF. False if this computer cannot, which spares the other files."""
        try:
            if self._jobs:
                find_engine()
        except NoEngineError as error:
            self.unprinted = error
            return False
        print_pdfs(self._jobs)
        return True

    def insist_on_pdfs(self) -> None:
        if self.unprinted:
            raise self.unprinted


@contextmanager
def delivering(study: Study, destination: Destination) -> Iterator[Delivery]:
    folder = destination.out.expanduser()
    with Outputs(folder, force=destination.force, sources=study.sources) as outputs:
        yield Delivery(outputs)
