"""Names foldsheet as a PDF's creator, which a browser cannot be told to do."""

import io

from pypdf import PdfReader
from pypdf.generic import (
    DictionaryObject,
    IndirectObject,
    NameObject,
    NumberObject,
    TextStringObject,
)

from foldsheet.files.creator import CREATOR


def signed(pdf: bytes, reader: PdfReader, author: str) -> bytes:
    """The PDF with an incremental update (ISO 32000, 7.5.6) to its description.

    Rewriting the file instead would copy every tag, which takes longer than the printing did.
    """
    information = DictionaryObject(reader.metadata or {})
    for key, text in {"/Creator": CREATOR, "/Author": author}.items():
        if text:
            information[NameObject(key)] = TextStringObject(text)
    number = reader.trailer.raw_get("/Size")
    trailer = DictionaryObject(reader.trailer)
    trailer[NameObject("/Size")] = NumberObject(number + 1)
    trailer[NameObject("/Info")] = IndirectObject(number, 0, reader)
    trailer[NameObject("/Prev")] = NumberObject(int(pdf.rpartition(b"startxref")[2].split()[0]))

    update = io.BytesIO()
    update.write(b"\n%d 0 obj\n" % number)
    information.write_to_stream(update)
    update.write(b"\nendobj\n")
    table_offset = len(pdf) + update.tell()
    update.write(b"xref\n0 1\n0000000000 65535 f \n")
    update.write(b"%d 1\n%010d 00000 n \ntrailer\n" % (number, len(pdf) + 1))
    trailer.write_to_stream(update)
    update.write(b"\nstartxref\n%d\n%%%%EOF\n" % table_offset)
    return pdf + update.getvalue()
