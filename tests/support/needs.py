"""A missing system part skips a test on a user's computer, and fails it in CI."""

import functools
import importlib.util
import os
import shutil
import subprocess
import sys

import pytest


def missing(reason):
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def require_program(name):
    return shutil.which(name) or missing(f"{name} is not installed")


def require_module(name):
    if importlib.util.find_spec(name) is None:
        missing(f"the Python package {name} is not installed")


@functools.cache
def _pango_loads():
    attempt = subprocess.run([sys.executable, "-c", "import weasyprint"], capture_output=True)
    return attempt.returncode == 0


def require_pango():
    if not _pango_loads():
        missing("Pango is not installed")
