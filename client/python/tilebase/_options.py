"""The keyword options of the calls. Each is as the CLI's flag of that name."""

from __future__ import annotations

import functools
from typing import Any, TypedDict

from . import _engine
from ._progress import Progress
from ._results import Metric, Notation


class Search(TypedDict, total=False):
    size: str | None
    time_limit: float | None  # Seconds.
    effort: int | None
    progress: Progress


class Measuring(Search, total=False):
    metric: Metric


class Asking(Measuring, total=False):
    moves: Notation
    stats: bool


class Solve(Asking, total=False):
    known: Any
    max_moves: int | None
    count: bool
    all: bool
    steps: bool


class Hint(Asking, total=False):
    known: Any
    best: bool


class Check(Asking, total=False):
    steps: bool
    verdict_only: bool


@functools.lru_cache(maxsize=256, typed=True)
def settings_of(operation: str, kind: Any, **options: object) -> _engine.Settings:
    for name in options.keys() - kind.__annotations__.keys():
        raise TypeError(f"there is no option {name!r} here")
    if "moves" in options:
        options["notation"] = options.pop("moves")
    return _engine.Settings(operation, options)
