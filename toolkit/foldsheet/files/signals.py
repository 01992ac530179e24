"""Lets a run that is told to stop leave its folder in order."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

_TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def termination_unwinding() -> Iterator[None]:
    """Make a polite kill unwind the stack, as Ctrl-C does, unless the program has its own plan."""

    def leave(number: int, _frame: object) -> None:
        raise SystemExit(128 + number)

    unhandled = [number for number in _TERMINATIONS if signal.getsignal(number) == signal.SIG_DFL]
    with _handled(unhandled, leave):
        yield


@contextmanager
def signals_held() -> Iterator[None]:
    """Put off Ctrl-C and polite kills until the block is over."""
    held: list[int] = []
    try:
        with _handled([signal.SIGINT, *_TERMINATIONS], lambda number, _: held.append(number)):
            yield
    finally:
        for number in held:
            signal.raise_signal(number)


@contextmanager
def _handled(numbers: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                if signal.getsignal(number) is not None:  # one set from C could not be restored
                    restoring.callback(signal.signal, number, signal.signal(number, handler))
        yield
