"""The sizing report, for a whole list and for each of its members."""

from functools import partial

from foldsheet.analysis.sizing.sizing import Sizing
from foldsheet.api.choices import REPORT_FORMATS, formats_among
from foldsheet.api.delivery import Delivery, Destination, delivering
from foldsheet.api.loading import warn_of_what_is_left_out
from foldsheet.base.files.names import safe_file_names
from foldsheet.base.files.series import members_series
from foldsheet.base.options import Names
from foldsheet.documents.data.csv_and_json import write_csv
from foldsheet.documents.data.rows import report_table
from foldsheet.documents.report.builder import report_documents
from foldsheet.workbook.report.report_book import write_report_workbook


def report_files(
    sizing: Sizing, destination: Destination, *, formats: Names, by: str | None, protect: bool
) -> Delivery:
    wanted = formats_among(REPORT_FORMATS, formats)
    whole = f"{destination.name_for(sizing.study)}-report"
    reports = _reports(sizing, whole, by)
    documents = report_documents(reports) if "pdf" in wanted else {}
    warn_of_what_is_left_out(sizing.study)
    with delivering(sizing.study, destination) as delivery:
        for name, each in reports.items():
            series = members_series(whole, by) if by and name != whole else None
            if "pdf" in wanted:
                delivery.add_pdf(f"{name}.pdf", documents[name].printout(), series)
            if "xlsx" in wanted:
                write = partial(write_report_workbook, each, protect=protect)
                delivery.add(f"{name}.xlsx", write, series)
            if "csv" in wanted:
                delivery.add(f"{name}.csv", partial(write_csv, report_table(each)), series)
        delivery.write()
    return delivery


def _reports(whole: Sizing, name: str, by: str | None) -> dict[str, Sizing]:
    parts = [] if by is None else whole.by(by)
    endings = safe_file_names([value for value, _ in parts])
    return {name: whole} | {
        f"{name}-{ending}": part for ending, (_, part) in zip(endings, parts, strict=True)
    }
