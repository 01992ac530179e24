"""The sizing report, for a whole list and for each of its members."""

from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.printing.report import report_document
from foldsheet.study.sizing import Sizing
from foldsheet.system.outputs import safe_file_names
from foldsheet.workbook.report import write_report_workbook


def report_files(
    sizing: Sizing, destination: Destination, *, by: str | None = None, protect: bool = False
) -> Delivery:
    study = sizing.study
    name = f"{destination.name_for(study)}-report"
    parts = [] if by is None else sizing.by(by)
    endings = safe_file_names([value for value, _ in parts])
    reports = {name: sizing} | {
        f"{name}-{ending}": part for ending, (_, part) in zip(endings, parts, strict=True)
    }
    printouts = {stem: report_document(each).printout() for stem, each in reports.items()}

    with delivering(study, destination) as delivery:
        workbooks = []
        for stem, each in reports.items():
            delivery.claim_pdf(f"{stem}.pdf", printouts[stem])
            workbooks.append((each, delivery.claim_workbook(f"{stem}.xlsx")))
        delivery.print()
        for each, path in workbooks:
            if path:
                write_report_workbook(each, path, protect=protect)
    return delivery
