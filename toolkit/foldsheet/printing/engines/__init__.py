"""Turns laid-out pages into PDFs, through Typst, WeasyPrint or an installed browser.

Importing this package is cheap: each library is loaded by the first call that needs it.
"""

from foldsheet.printing.engines.messages import NoEngineError
from foldsheet.printing.engines.pdfs import print_pdfs
from foldsheet.printing.engines.png import pictures
from foldsheet.printing.engines.printout import Printout

__all__ = ["NoEngineError", "Printout", "pictures", "print_pdfs"]
