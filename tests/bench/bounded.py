"""Boards that are too large to prove: length against time."""

import json
import statistics
from pathlib import Path

from bench import plot
from bench.harness import duration, row
from support import oracle
from support.programs import BIN, Daemon

UNIFORM = {5: (400, 1.37, 0.02), 7: (200, 1.37, 0.05), 10: (60, 1.42, 0.25)}
DEEPCUBEA = {24: (7, 1.003, 1), 35: (8, 1, 3), 48: (8, 1, 10)}
USUAL_EFFORT = 3


def draw(bench, size, count, goal="standard"):
    seed = bench.rng.randrange(10**9)
    bench.seconds(
        BIN / "tilebase", "generate", size, "--goal", goal, "-n", count, "--seed", seed, runs=1
    )
    return bench.lines()


def solve(bench, daemon, boards, effort, goal="standard"):
    """The mean length, the mean Manhattan distance, and the daemon's CPU seconds a board."""
    file = bench.write("bounded", boards)
    before = daemon.cpu_seconds()
    flags = ("--effort", effort, "--goal", goal, "--output", "jsonl")
    bench.cli(daemon, "solve", "-i", file, *flags, runs=1)
    seconds = (daemon.cpu_seconds() - before) / len(boards)
    lengths, distances = [], []
    for answer in map(json.loads, bench.lines()):
        board, end = oracle.parse(answer["board"]), oracle.parse(answer["goal"])
        columns = len(answer["goal"].partition("/")[0].split())
        moves = answer.get("found_moves", answer["moves"])
        assert oracle.play(board, columns, moves) == end
        lengths.append(len(moves))
        distances.append(oracle.manhattan(board, end, columns))
    return statistics.mean(lengths), statistics.mean(distances), seconds


def report(work, length, ratio, seconds, target=None):
    row(work, f"{length:.2f} moves", f"{ratio:.4f}x", duration(seconds), target)


def uniform(bench):
    curves = {}
    with Daemon(bench.database()) as daemon:
        for side, (count, most, time) in UNIFORM.items():
            size = f"{side}x{side}"
            boards = draw(bench, size, count)
            curves[size] = []
            for effort in range(6):
                length, distance, seconds = solve(bench, daemon, boards, effort)
                curves[size].append((seconds, length / distance))
                target = effort == USUAL_EFFORT and f"target {most}x in {duration(time)}"
                report(
                    f"Uniform {size}, effort {effort}", length, length / distance, seconds, target
                )
        for size, goal in [
            *((size, "standard") for size in ("2x10", "3x10", "10x3", "4x6", "5x10")),
            *((size, goal) for size in ("5x5", "7x7") for goal in ("blank-first", "spiral")),
        ]:
            boards = draw(bench, size, 100, goal)
            length, distance, seconds = solve(bench, daemon, boards, USUAL_EFFORT, goal)
            report(f"Uniform {size} to {goal}, effort 3", length, length / distance, seconds)
    if bench.options.plot:
        Path(bench.options.plot).write_text(plot.length_against_time(curves))


def deepcubea(bench):
    if not bench.options.deepcubea:
        return
    with Daemon(bench.database()) as daemon:
        for tiles, (effort, most, time) in DEEPCUBEA.items():
            lines = (Path(bench.options.deepcubea) / f"{tiles}.tsv").read_text().splitlines()[1:]
            boards, theirs = zip(*(line.split("\t") for line in lines))
            length, _, seconds = solve(bench, daemon, boards, effort)
            ratio = length / statistics.mean(map(int, theirs))
            target = f"target {most}x its length in {duration(time)}"
            report(f"DeepCubeA's {tiles}-puzzles, effort {effort}", length, ratio, seconds, target)


def one_board(bench):
    alone = (BIN / "tilebase", "solve", "--db", bench.database())
    (board,) = draw(bench, "7x7", 1)
    one = bench.seconds("taskset", "-c", "0", *alone, board, "--effort", 6, runs=3)
    both = bench.seconds(*alone, board, "--effort", 6, runs=3)
    row("One 7x7, effort 6", duration(both), f"{one / both:.2f}x as fast as on one core")
    (board,) = draw(bench, "5x5", 1)
    row("A cold run, one 5x5, effort 3", duration(bench.seconds(*alone, board, "--effort", 3)))
    (board,) = draw(bench, "10x10", 1)
    peak, seconds = bench.peak_mib(*alone, board, "--effort", 9)
    row("One 10x10, effort 9", duration(seconds), f"{peak:.0f} MiB at the peak")
