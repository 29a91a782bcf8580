"""Turns what users hold into the engine's columns. The engine alone says what a board means."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, Union

import numpy as np
import numpy.typing as npt


class HasBoard(Protocol):
    @property
    def board(self) -> str:
        ...


Integers = npt.NDArray[np.integer[Any]]
Column = Union[str, tuple[str, ...], Integers]
OneBoard = Union[str, HasBoard, Sequence[int], Sequence[Sequence[int]]]
ManyBoards = Iterable[Any]

_ONE_MOVE = re.compile(r"(?i)[udlr]\d*|up|down|left|right|\d+|\w\d\w\d")


def is_missing(value: object) -> bool:
    """Whether it is None, or one of pandas' marks for an empty cell."""
    return (
        value is None
        or type(value).__name__ == "NAType"
        or (isinstance(value, float) and value != value)
    )


def text_of(value: Any) -> str:
    if isinstance(value, str):
        # A reply that was cut short may end in half a character.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if is_missing(value):
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(getattr(value, "board", None), str):
        return str(value.board)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(text_of(item) or "_" for item in value) + "]"
    return str(value)


def is_many(boards: Any) -> bool:
    """A pandas column, an array of three dimensions, or a list of texts or of grids."""
    if isinstance(boards, (str, bytes)) or not isinstance(boards, Iterable):
        return False
    if hasattr(boards, "iloc") or not hasattr(boards, "__getitem__"):
        return True
    items: Any = boards
    if len(items) == 0:
        return True
    first = items[0]
    if any(isinstance(item, (str, bytes)) for item in items[:2]):
        # One board's blank may be a word.
        lengths = [len(text_of(item)) for item in items[:2]]
        return min(lengths) > 3 or max(lengths) > 6
    if not isinstance(first, Iterable):
        return hasattr(first, "board")
    # Two rows of one board never hold the same tiles, and no row has over ten.
    cells = [sorted(map(text_of, row)) for row in items[:2] if isinstance(row, Iterable)]
    is_grid = any(isinstance(row, Iterable) and not isinstance(row, str) for row in first)
    return is_grid or len(cells[0]) > 10 or (cells[0] == cells[-1] and len(cells[0]) > 3)


def column_of(boards: ManyBoards) -> Column:
    if isinstance(boards, (str, bytes)):
        raise TypeError("give a list or an array of boards; solve takes a single one")
    items: Any = np.asarray(boards) if hasattr(boards, "__array__") else list(boards)
    if isinstance(items, np.ndarray) and items.ndim in (2, 3) and items.dtype.kind in "iuf":
        if items.dtype.kind != "f":
            return items.astype(items.dtype.newbyteorder("="), copy=False)
        if (np.abs(items) < 2**31).all() and (items == np.floor(items)).all():
            return items.astype(np.int32)
    return tuple(map(text_of, items))


def one_or_many(boards: Any) -> Column:
    return column_of(boards) if is_many(boards) else text_of(boards)


def boards_and_goals(boards: Any, goal: Any) -> tuple[Column, Column]:
    """Without a `goal`, samples and answers bring their own."""
    if not (hasattr(boards, "__array__") or isinstance(boards, (str, bytes))):
        boards = list(boards)
    column = column_of(boards)
    if goal is not None:
        return column, one_or_many(goal)
    has_own = isinstance(column, tuple) and not hasattr(boards, "columns")
    return column, tuple(map(own_goal, boards)) if has_own else ""


def own_goal(board: Any) -> str:
    goal = getattr(board, "goal", "")
    return goal if isinstance(goal, str) else ""


def one_reply(reply: Any) -> str:
    """A list is of single moves, or of grids."""
    if not isinstance(reply, (str, bytes)) and isinstance(reply, Iterable):
        reply = list(reply)
        if any(isinstance(item, str) and not _ONE_MOVE.fullmatch(item) for item in reply):
            raise ValueError("one board takes one reply; for several, give [board] * len(replies)")
    return text_of(reply)
