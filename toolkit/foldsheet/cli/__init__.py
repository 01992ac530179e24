"""The foldsheet command. Each command imports what is slow to load only once it runs."""

import os
import sys

INTERRUPTED = 130


def main() -> None:
    # We do no linear algebra, and the threads that NumPy would start for it slow every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from foldsheet.cli.app import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
