"""The foldsheet command. Each command imports what is slow to load only once it runs."""

import gc
import os
import sys

INTERRUPTED = 130
_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # at Python's usual 700, a fifth of a short run goes on them


def main() -> None:
    # We do no linear algebra, and the threads that NumPy would start for it slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        from foldsheet.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = INTERRUPTED
    gc.freeze()  # which spares Python a last search for garbage
    sys.exit(code)
