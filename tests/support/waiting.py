"""Waits for something that another process does."""

import time


def eventually(look):
    deadline = time.monotonic() + 60
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return seen
