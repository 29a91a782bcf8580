"""What the calls give back. Each pickles, and draws itself in a notebook."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from . import _engine
from ._columns import text_of

Notation = Literal["blank", "tile", "numbers", "blank-runs", "tile-runs"]
Metric = Literal["single", "multi"]


def draw(
    board: Any,
    path: Any = "",
    goal: Any = "",
    *,
    size: str = "",
    moves: Notation = "blank",
    metric: Metric = "single",
) -> str:
    """An SVG of the board, or of the boards along the moves of `path`."""
    return _engine.draw(text_of(board), text_of(path), text_of(goal), size, moves, metric)


class Board(str):
    """A board's text."""

    def __new__(cls, board: Any) -> Board:
        return super().__new__(cls, text_of(board))

    def _repr_svg_(self) -> str:
        return draw(self)


class Option(TypedDict, total=False):
    """A legal move and the distance that it leaves, or else None and a lower bound."""

    move: str
    distance: int | None
    lower_bound: int


class _Record:
    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"{type(self).__name__}({', '.join(fields)})"


@dataclass(frozen=True, repr=False)
class Sample(_Record):
    """A drawn board. With `label`, it has its distance, or else two bounds."""

    board: str
    goal: str
    distance: int | None = None
    lower_bound: int | None = None
    upper_bound: int | None = None

    def _repr_svg_(self) -> str:
        return draw(self.board, goal=self.goal)


@dataclass(frozen=True, repr=False)
class Answer(_Record):
    """The fields of the CLI's JSON Lines. One that does not apply, or is not proved, is None."""

    board: str
    goal: str
    outcome: Literal["solved", "unsolvable", "over-limit", "timeout", "bounded"]
    distance: int | None = None
    moves: str | None = None
    notation: Notation = "blank"
    metric: Metric = "single"
    lower_bound: int | None = None
    upper_bound: int | None = None
    found_moves: str | None = None
    detail: str | None = None
    count: int | None = None
    solutions: list[str] | None = None
    steps: list[str] | None = None
    options: list[Option] | None = None
    verdict: str | None = None
    excess: int | None = None
    remaining: int | None = None
    first_bad_move: int | None = None
    failure: Literal["unreadable", "against-rules"] | None = None
    read_moves: str | None = None
    legal_moves: int | None = None
    reached: str | None = None
    reached_distance: int | None = None
    step_distances: list[int | None] | None = None
    lost_ground: list[int] | None = None
    nodes: int | None = None
    seconds: float | None = None

    def _repr_svg_(self) -> str:
        path = self.read_moves if self.verdict else self.moves or self.found_moves
        try:
            return draw(self.board, path, self.goal, moves=self.notation, metric=self.metric)
        except ValueError:  # The moves are illegal, or too many to draw.
            return draw(self.board, goal=self.goal)
