"""The calls, in this process or through a daemon."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
import numpy.typing as npt

from . import _options
from ._backends import Address, backend_at
from ._columns import (
    Column,
    ManyBoards,
    OneBoard,
    boards_and_goals,
    is_many,
    one_or_many,
    one_reply,
    own_goal,
    text_of,
)
from ._progress import Progress, report_for
from ._results import Answer, Metric, Sample

if TYPE_CHECKING:
    from typing_extensions import Unpack

Floats = npt.NDArray[np.float64]
Distance = int | Literal["max"] | tuple[int, int | Literal["max"]]


class Solver:
    """Works in this process, on the CLI's database or on `db`. It pickles, and is thread-safe.

    `solve`, `hint` and `check` give an Answer for one board, and a list for many. A goal is a name,
    a board, or one for each board. A faulty board raises ValueError, which names its row.
    """

    def __init__(self, db: str | os.PathLike[str] | None = None) -> None:
        self._address = Address(None if db is None else os.path.abspath(db))

    # A text is itself iterable, so the overloads overlap, and the first that fits is right.
    @overload
    def solve(  # type: ignore[misc]
        self, board: OneBoard, goal: Any = None, **options: Unpack[_options.Solve]
    ) -> Answer:
        ...

    @overload
    def solve(
        self, board: ManyBoards, goal: Any = None, **options: Unpack[_options.Solve]
    ) -> list[Answer]:
        ...

    def solve(self, board: Any, goal: Any = None, **options: Any) -> Answer | list[Answer]:
        """Finds a shortest solution."""
        return self._ask("solve", _options.Solve, board, goal, options.pop("known", ""), options)

    @overload
    def hint(  # type: ignore[misc]
        self, board: OneBoard, goal: Any = None, **options: Unpack[_options.Hint]
    ) -> Answer:
        ...

    @overload
    def hint(
        self, board: ManyBoards, goal: Any = None, **options: Unpack[_options.Hint]
    ) -> list[Answer]:
        ...

    def hint(self, board: Any, goal: Any = None, **options: Any) -> Answer | list[Answer]:
        """Lists each legal move with the distance that it leaves, best first."""
        return self._ask("hint", _options.Hint, board, goal, options.pop("known", ""), options)

    @overload
    def check(  # type: ignore[misc]
        self, board: OneBoard, reply: Any, goal: Any = None, **options: Unpack[_options.Check]
    ) -> Answer:
        ...

    @overload
    def check(
        self, board: ManyBoards, reply: Any, goal: Any = None, **options: Unpack[_options.Check]
    ) -> list[Answer]:
        ...

    def check(
        self, board: Any, reply: Any, goal: Any = None, **options: Any
    ) -> Answer | list[Answer]:
        """Grades someone's moves, or a model's whole reply. Many boards take as many replies."""
        return self._ask("check", _options.Check, board, goal, reply, options)

    def distances(
        self, boards: ManyBoards, goal: Any = None, **options: Unpack[_options.Measuring]
    ) -> Floats:
        """Each board's distance: `inf` if it is unsolvable, and `nan` if that is not proved."""
        return self._measure("solve", "", boards, goal, {**options})

    def action_distances(
        self,
        boards: ManyBoards,
        order: str = "urdl",
        moves: Literal["blank", "tile"] = "blank",
        goal: Any = None,
        **options: Unpack[_options.Search],
    ) -> Floats:
        """The distance that each action leaves, as in `distances`; `inf` if it is impossible."""
        if sorted(order.lower()) != list("dlru") or moves not in ("blank", "tile"):
            raise ValueError("order has u, d, l and r once each, and moves is 'blank' or 'tile'")
        if dict(options).get("metric", "single") != "single":
            raise ValueError("row slides are more than four actions; hint lists them")
        return self._measure("hint", order.lower(), boards, goal, {**options, "moves": moves})

    def generate(
        self,
        puzzle: str,
        n: int | Literal["all"] = 1,
        *,
        distance: Distance | None = None,
        each: bool = False,
        label: bool = False,
        unsolvable: bool = False,
        seed: object = None,
        goal: Any = None,
        metric: Metric = "single",
        time_limit: float | None = None,
        effort: int | None = None,
        progress: Progress = None,
    ) -> list[Sample]:
        """Draws different boards. `distance` is a number, "max", or the least and the most."""
        if n != "all" and n < 1:
            raise ValueError("n is a number from 1, or 'all'")
        least, most = distance if isinstance(distance, (tuple, list)) else (distance, distance)
        request: dict[str, object] = {
            "puzzle": puzzle,
            "goal": text_of(goal),
            "metric": metric,
            "all": n == "all",
            "count": None if n == "all" else n,
            "min_distance": None if least == "max" else least,
            "max_distance": None if most == "max" else most,
            "farthest": most == "max",
            "each": each,
            "unsolvable": unsolvable,
            "seed": text_of(seed),
            "time_limit": time_limit,
        }
        lines, goal, _ = backend_at(self._address).generate(request, report_for(progress))
        if not label:
            return [Sample(board, goal) for board in lines.splitlines()]
        answers = self.solve(
            lines.splitlines(),
            goal,
            metric=metric,
            time_limit=time_limit,
            effort=effort,
            progress=progress,
        )
        return [Sample(a.board, goal, a.distance, a.lower_bound, a.upper_bound) for a in answers]

    def _ask(
        self, operation: str, kind: Any, board: Any, goal: Any, moves: Any, options: dict[str, Any]
    ) -> Answer | list[Answer]:
        report = report_for(options.pop("progress", None))
        settings = _options.settings_of(operation, kind, **options)
        ask = backend_at(self._address).answers
        if type(board) is str or not is_many(board):
            goals = own_goal(board) if goal is None else one_or_many(goal)
            return ask(settings, Answer, text_of(board), goals, one_reply(moves), report)[0]
        is_shared = isinstance(moves, (str, bytes)) or not isinstance(moves, Iterable)
        texts: Column = text_of(moves) if is_shared else tuple(map(text_of, moves))
        return ask(settings, Answer, *boards_and_goals(board, goal), texts, report)

    def _measure(
        self, operation: str, actions: str, boards: Any, goal: Any, options: dict[str, Any]
    ) -> Floats:
        report = report_for(options.pop("progress", None))
        settings = _options.settings_of(operation, _options.Asking, **options)
        column, goals = boards_and_goals(boards, goal)
        out = np.empty((len(column), len(actions)) if actions else len(column))
        backend_at(self._address).distances(settings, out, actions, column, goals, report)
        return out


def connect(
    servers: str,
    *,
    tls: bool = False,
    tls_ca: str | os.PathLike[str] = "",
    tls_cert: str | os.PathLike[str] = "",
    tls_key: str | os.PathLike[str] = "",
    tls_name: str = "",
) -> Solver:
    """The same calls, through the daemons at `HOST:PORT` or `unix:PATH`, with commas between."""
    files = (os.fspath(tls_ca), os.fspath(tls_cert), os.fspath(tls_key), tls_name)
    solver = Solver()
    solver._address = Address(servers=servers, tls=files if tls or any(files) else None)
    return solver
