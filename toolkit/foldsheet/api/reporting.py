"""The sizing report, for a whole list and for each of its members."""

from foldsheet.api.choices import REPORT_FORMATS
from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.api.naming import Names, formats_among
from foldsheet.printing.report import report_document
from foldsheet.study.sizing import Sizing
from foldsheet.system.outputs import safe_file_names
from foldsheet.system.progress import progress
from foldsheet.workbook.report import write_report_workbook


def report_files(
    sizing: Sizing, destination: Destination, *, formats: Names, by: str | None, protect: bool
) -> Delivery:
    wanted = formats_among(REPORT_FORMATS, formats)
    reports = _reports(sizing, f"{destination.name_for(sizing.study)}-report", by)
    documents = {name: report_document(each) for name, each in reports.items() if "pdf" in wanted}

    with delivering(sizing.study, destination) as delivery:
        workbooks = {}
        for name, each in reports.items():
            if name in documents:
                delivery.claim_pdf(f"{name}.pdf", documents[name].printout())
            if "xlsx" in wanted and (path := delivery.claim_workbook(f"{name}.xlsx")):
                workbooks[path] = each
        delivery.print()
        with progress("Writing workbooks", sum(map(len, workbooks.values()))) as advance:
            for path, each in workbooks.items():
                write_report_workbook(each, path, protect=protect)
                advance(len(each))
    return delivery


def _reports(whole: Sizing, name: str, by: str | None) -> dict[str, Sizing]:
    parts = [] if by is None else whole.by(by)
    endings = safe_file_names([value for value, _ in parts])
    return {name: whole} | {
        f"{name}-{ending}": part for ending, (_, part) in zip(endings, parts, strict=True)
    }
