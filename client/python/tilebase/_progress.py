"""Progress of long work. The engine reports ten times a second, and at the end."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable
from typing import Union

Report = Callable[[int, int], object]
Progress = Union[bool, Report, None]


class _Line:
    """A line on standard error, once the work has taken half a second."""

    def __init__(self, always: bool) -> None:
        self._always = always
        self._last_report = 0.0
        self._reports = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        self._reports = self._reports + 1 if now - self._last_report < 1 else 1
        self._last_report = now
        watched = self._always or sys.stderr.isatty() or "ipykernel" in sys.modules
        if watched and self._reports >= 5:
            end = "\n" if done == total else ""
            print(f"\r{done:,} of {total:,} boards", end=end, file=sys.stderr, flush=True)
        if done == total:
            self._reports = 0


_LINES: dict[bool | None, Report] = {None: _Line(False), True: _Line(True), False: lambda *_: None}


def report_for(progress: Progress) -> Report:
    return progress if callable(progress) else _LINES[progress]
