"""Plain solvers and move players that share nothing with the product. A board is a tuple."""

import functools
import re

STANDARD = (1, 2, 3, 4, 5, 6, 7, 8, 0)
SPIRAL = (1, 2, 3, 8, 0, 4, 7, 6, 5)
KNIGHT_GOAL = "111110111100*110000100000"
STEPS = {"d": (1, 0), "l": (0, -1), "r": (0, 1), "u": (-1, 0)}


def ordered(cells):
    return (*range(1, cells), 0)


def spell(board, columns=None):
    """A flat list, or rows with slashes between if `columns` is given."""
    columns = columns or len(board)
    rows = [board[i : i + columns] for i in range(0, len(board), columns)]
    return "/".join(" ".join(map(str, row)) for row in rows)


def parse(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def slide(board, columns, letter):
    """The board after the blank moves, or None if it cannot."""
    hole = board.index(0)
    row, column = hole // columns + STEPS[letter][0], hole % columns + STEPS[letter][1]
    if not (0 <= row < len(board) // columns and 0 <= column < columns):
        return None
    cells = list(board)
    cells[hole], cells[row * columns + column] = cells[row * columns + column], 0
    return tuple(cells)


def neighbours(board, columns=3):
    """Each legal letter with its board, alphabetically."""
    return [(letter, after) for letter in "dlru" if (after := slide(board, columns, letter))]


def play(board, columns, moves):
    for letter in moves:
        board = slide(board, columns, letter)
    return board


def single_slides(runs):
    return re.sub(r"(\w)(\d)", lambda run: run[1] * int(run[2]), runs)


def manhattan(board, goal, columns):
    pairs = [
        (divmod(at, columns), divmod(goal.index(t), columns)) for at, t in enumerate(board) if t
    ]
    return sum(abs(y - home_y) + abs(x - home_x) for (y, x), (home_y, home_x) in pairs)


@functools.lru_cache(maxsize=3)
def solutions(goal, columns=3):
    """The alphabetically first shortest solution of every solvable board, nearest first."""
    found = {goal: ""}
    layer = [goal]
    undo = {"d": "u", "l": "r", "r": "l", "u": "d"}
    while layer:
        farther = {}
        for board in layer:
            for letter, after in neighbours(board, columns):
                if after not in found:
                    moves = undo[letter] + found[board]
                    farther[after] = min(moves, farther.get(after, moves))
        found.update(farther)
        layer = list(farther)
    return found


def answer_line(board, goal=STANDARD, columns=3):
    moves = solutions(goal, columns).get(board)
    return "unsolvable" if moves is None else f"{len(moves)}\t{moves}"


def random_solvable(rng, side):
    """Uniform, by the textbook rule on inversions."""
    while True:
        board = rng.sample(range(side * side), side * side)
        tiles = [tile for tile in board if tile]
        inversions = sum(a > b for i, a in enumerate(tiles) for b in tiles[i + 1 :])
        rows_from_bottom = side - 1 - board.index(0) // side
        if (inversions + (rows_from_bottom if side % 2 == 0 else 0)) % 2 == 0:
            return tuple(board)


def random_knights(rng, like=KNIGHT_GOAL):
    return "".join(rng.sample(like, 25))


def play_knights(board, moves):
    """Plays `b2c4 d1b2` on 25 characters, and fails on an illegal move."""
    squares = list(board.replace("/", ""))
    for move in moves.split():
        (x, y), (to_x, to_y) = [("abcde".index(move[i]), 5 - int(move[i + 1])) for i in (0, 2)]
        assert abs(x - to_x) * abs(y - to_y) == 2 and squares[to_y * 5 + to_x] == "*", move
        squares[to_y * 5 + to_x], squares[y * 5 + x] = squares[y * 5 + x], "*"
    return "".join(squares)
