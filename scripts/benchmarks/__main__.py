import argparse
import os
import platform
import tempfile
from pathlib import Path

from scripts.benchmarks.measuring import Bench, foldsheet
from scripts.benchmarks.rows import ROWS


def main():
    parser = argparse.ArgumentParser(
        prog="python -m scripts.benchmarks",
        description="Times whole processes side by side. Exits with 1 if a goal is missed.",
    )
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="shrinks the work, such as 0.1")
    parser.add_argument("--runs", type=int, default=3, help="a quick command's best of this many")
    parser.add_argument("--cpu", action="store_true", help="compare CPU time, on a busy machine")
    given = parser.parse_args()
    if unknown := set(given.rows) - ROWS.keys():
        parser.error(f"there is no row {', '.join(unknown)}")

    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), given.scale, given.runs, given.cpu)
        bench.once(foldsheet("build", engine="typst"))  # which compiles the modules
        for name in given.rows or ROWS:
            for result in ROWS[name](bench):
                print(result, flush=True)
                missed |= not result.is_met
    return missed


raise SystemExit(int(main()))
