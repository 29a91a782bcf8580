"""The C++ engine. A column is one text for all rows, a tuple of texts, or native integers."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
import numpy.typing as npt

_Column = str | tuple[str, ...] | npt.NDArray[np.integer[Any]]
_Progress = Callable[[int, int], object]
_T = TypeVar("_T")

VERSION: str

class Settings:
    def __init__(self, operation: str, options: dict[str, object], /) -> None: ...

class Backend:
    def answers(
        self,
        settings: Settings,
        of_type: type[_T],
        boards: _Column,
        goals: _Column,
        moves: _Column,
        progress: _Progress,
        /,
    ) -> list[_T]: ...
    def distances(
        self,
        settings: Settings,
        out: npt.NDArray[np.float64],
        actions: str,
        boards: _Column,
        goals: _Column,
        progress: _Progress,
        /,
    ) -> None: ...
    def generate(self, fields: dict[str, object], progress: _Progress, /) -> tuple[str, str, str]:
        """The boards, a line each; the goal; and the seed."""
    def after_fork(self) -> None: ...

def local(folder: str, /) -> Backend: ...
def remote(servers: str, tls: tuple[str, str, str, str] | None, /) -> Backend: ...
def wait_for_grpc_to_end() -> bool: ...
def draw(board: str, moves: str, goal: str, size: str, notation: str, metric: str, /) -> str: ...
