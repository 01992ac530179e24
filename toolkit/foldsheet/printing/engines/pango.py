"""Whether WeasyPrint can load the system libraries that it needs."""

import functools
import importlib
import io
import warnings
from contextlib import redirect_stdout

from foldsheet.printing.engines.garbage_collector import collector_paused


@functools.cache
def weasyprint_fault() -> str | None:
    """Import WeasyPrint, and say why if that fails."""
    try:
        # Without Pango the import prints a banner on stdout, which may be a user's pipe.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(), collector_paused():
            warnings.simplefilter("ignore")
            importlib.import_module("weasyprint")
    except (OSError, ImportError, AttributeError) as error:  # the last, from too old a Pango
        return str(error).partition("\n")[0].partition(": ")[0] or type(error).__name__
    return None
