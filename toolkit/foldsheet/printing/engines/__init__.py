"""Turns laid-out HTML pages into PDFs, through WeasyPrint or else an installed browser.

Importing this package is cheap: each library is loaded by the first call that needs it.
"""

from foldsheet.printing.engines.choice import Engine, find_engine
from foldsheet.printing.engines.diagnosis import Diagnosis, diagnose
from foldsheet.printing.engines.messages import NoEngineError
from foldsheet.printing.engines.pdfs import print_pdfs
from foldsheet.printing.engines.png import pictures
from foldsheet.printing.engines.printout import Printout
from foldsheet.printing.engines.workers import head_start

__all__ = [
    "Diagnosis",
    "Engine",
    "NoEngineError",
    "Printout",
    "diagnose",
    "find_engine",
    "head_start",
    "pictures",
    "print_pdfs",
]
