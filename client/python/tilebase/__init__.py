"""Provably shortest solutions of sliding-tile and knight puzzles.

>>> import tilebase
>>> tilebase.solve("867254301").distance
31
"""

import pkgutil

from ._engine import VERSION
from ._results import Answer, Board, Option, Sample, draw
from ._solver import Solver, connect

# protoc puts the API's stubs in `tilebase.v1`, in a folder of the user's.
__path__ = pkgutil.extend_path(__path__, __name__)
__version__ = VERSION

_default = Solver()
solve = _default.solve
hint = _default.hint
check = _default.check
generate = _default.generate
distances = _default.distances
action_distances = _default.action_distances

__all__ = [
    "Answer",
    "Board",
    "Option",
    "Sample",
    "Solver",
    "action_distances",
    "check",
    "connect",
    "distances",
    "draw",
    "generate",
    "hint",
    "solve",
]
