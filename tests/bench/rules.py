"""Row slides, partial goals, and the classic knight puzzles."""

from pathlib import Path

from bench.harness import duration, faster, row
from bench.larger import GOAL, measure_build
from support import oracle
from support.programs import BIN, Daemon

MULTI = ("--metric", "multi")
CLASSICS = [
    ("Guarini", "0*0/***/1*1", "swap", "16"),
    ("Guarini, crossed", "0*0/***/1*1", "0*1/***/1*0", "unsolvable"),
    ("Six knights", "111/***/***/000", "swap", "16"),
    ("Eight knights", "1111/****/0000", "swap", "10"),
    ("The 11th Hour", "1---/***0/10*-/**--", "swap", "40"),
    ("Repeated tiles", "1 1 1/2 2 2/3 3 0", "3 3 2/2 2 1/1 1 0", "24"),
    ("Repeated letters", "RATE/YOUR/MIND/PLA.", "RATE/YOUR/MIND/PAL.", "26"),
]


def read_cases(bench, name):
    folder = bench.options.multi_tile
    lines = (Path(folder) / name).read_text().splitlines()[1:] if folder else []
    return [(oracle.parse(line.split("\t")[0]), line.split("\t")[1]) for line in lines]


def solve_by_rows(bench, daemon, boards, runs):
    file = bench.write("multi", map(oracle.spell, boards))
    seconds, nodes = bench.searched(daemon, "-i", file, *MULTI, "--time-limit", "10m", runs=runs)
    answers = [line.split("\t") for line in bench.lines()]
    for board, (_, moves) in zip(boards, answers, strict=True):
        assert oracle.play(board, 4, oracle.single_slides(moves)) == GOAL
    return file, seconds, f"{nodes / 1e6:.1f} M nodes", [length for length, _ in answers]


def row_slides(bench):
    for table in ("3x4-multi", "4x4-multi"):
        row(f"Building {table}", measure_build(bench, table)[1])
    known = read_cases(bench, "random.tsv")
    fresh = [oracle.random_solvable(bench.rng, 4) for _ in range(60)]
    database = bench.database("4x4-multi")
    with Daemon(database) as daemon:
        for work, boards in [("the known boards", [b for b, _ in known]), ("60 fresh", fresh)]:
            if not boards:
                continue
            file, seconds, nodes, lengths = solve_by_rows(bench, daemon, boards, runs=3)
            assert boards is fresh or lengths == [length for _, length in known]
            cold = bench.seconds(
                BIN / "tilebase", "solve", "--db", database, "-i", file, *MULTI, runs=3
            )
            # The peer's time to load its table is left out.
            loading = bench.peer("multi", "/dev/null")
            theirs = loading and bench.peer("multi", file, runs=1) - loading
            assert not theirs or bench.lines() == lengths
            row(
                f"4x4 row slides: {work}",
                duration(seconds),
                nodes,
                faster(seconds, theirs, "multi"),
                f"cold {duration(cold)}",
            )
        for board, length in read_cases(bench, "hardest.tsv")[:1]:
            _, seconds, nodes, lengths = solve_by_rows(bench, daemon, [board], runs=1)
            assert lengths == [length]
            row(f"4x4 row slides: a board of {length} moves", duration(seconds), nodes)
        file = bench.write("eight", map(oracle.spell, oracle.solutions(oracle.STANDARD)))
        row(
            "3x3 row slides: all 181,440 boards",
            duration(bench.cli(daemon, "solve", "-i", file, *MULTI)),
        )


def partial_goals(bench):
    with Daemon(bench.database()) as daemon:
        for side, goal in [(4, "first-row"), (4, "fringe"), (5, "first-row")]:
            cells = {*range(side), *(range(0, side * side, side) if goal == "fringe" else ())}
            times = []
            for _ in range(2):
                boards = [oracle.random_solvable(bench.rng, side) for _ in range(500)]
                file = bench.write("partial", map(oracle.spell, boards))
                times.append(
                    bench.cli(daemon, "solve", "-i", file, "--goal", goal, "--stats", runs=1)
                )
                answers = [line.split("\t") for line in bench.lines()]
                for board, (_, moves, *_) in zip(boards, answers, strict=True):
                    end = oracle.play(board, side, moves)
                    assert all(end[cell] == cell + 1 for cell in cells)
            slowest = max(float(answer[-1]) for answer in answers)
            row(
                f"{side}x{side} {goal}: 500 random boards",
                f"{duration(times[1] / 500)} a board, at most {duration(slowest)}",
                f"the first 500 took {duration(times[0])}",
            )


def classics(bench):
    database = bench.database("4x4")
    for name, board, goal, answer in CLASSICS:
        seconds = bench.seconds(BIN / "tilebase", "solve", "--db", database, board, "--goal", goal)
        assert bench.lines()[0].split("\t")[0] == answer
        row(f"{name}: a cold embedded run", duration(seconds))
