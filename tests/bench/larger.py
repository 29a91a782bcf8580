"""The 15-puzzle, and building the large tables."""

import time
from pathlib import Path

from bench.harness import duration, faster, row
from support import oracle
from support.programs import BIN, Daemon

GOAL = oracle.ordered(16)


def measure_build(bench, table):
    folder = bench.folder / f"new-{table}"
    peak, seconds = bench.peak_mib(BIN / "tilebase-build", "--db", folder, table)
    disk = sum(file.stat().st_size for file in folder.rglob("*")) / 2**20
    return seconds, f"{duration(seconds)}, {peak:.0f} MiB of memory, {disk:.0f} MiB on disk"


def read_boards(path):
    """The last 16 numbers of each line."""
    lines = Path(path).read_text().splitlines() if path else []
    return [board[-16:] for board in map(oracle.parse, lines) if board]


def compare(bench, work, daemon, boards, peer, one_at_a_time=False):
    if not boards:
        return
    file = bench.write("fifteen", map(oracle.spell, boards))
    seconds, nodes, lines = 0, 0, []
    for arguments in [[oracle.spell(b)] for b in boards] if one_at_a_time else [["-i", file]]:
        more = bench.searched(daemon, *arguments, runs=1 if one_at_a_time else 5)
        seconds, nodes, lines = seconds + more[0], nodes + more[1], lines + bench.lines()
    answers = [line.split("\t") for line in lines]
    assert [oracle.play(board, 4, moves) for board, (_, moves) in zip(boards, answers)] == [
        GOAL
    ] * len(boards)
    # The peer's time to load its tables is left out.
    loading = bench.peer(peer, "/dev/null")
    theirs = loading and bench.peer(peer, file, runs=1 if one_at_a_time else 3) - loading
    assert not theirs or bench.lines() == [distance for distance, _ in answers]
    row(work, duration(seconds), f"{nodes / 1e6:.2f} M nodes", faster(seconds, theirs, peer))


def fifteen(bench):
    # Half a turn and a relabelling take Korf's blank-first boards to the standard goal.
    korf = [
        tuple(-tile % 16 for tile in reversed(board)) for board in read_boards(bench.options.korf)
    ]
    random = [oracle.random_solvable(bench.rng, 4) for _ in range(1000)]
    row("Building 4x4", measure_build(bench, "4x4")[1])
    with Daemon(bench.database("4x4")) as daemon:
        compare(bench, "4x4: Korf's 100", daemon, korf, "fifteen-small")
    row("Building 4x4-large", measure_build(bench, "4x4-large")[1])
    database = bench.database("4x4-large")
    start = time.perf_counter()
    with Daemon(database) as daemon:
        loaded = time.perf_counter() - start
        compare(bench, "4x4-large: 1,000 random boards", daemon, random, "fifteen-large")
        compare(bench, "4x4-large: Korf's 100", daemon, korf, "fifteen-large")
        compare(
            bench,
            "4x4-large: the 80-move boards, one at a time",
            daemon,
            read_boards(bench.options.eighty),
            "fifteen-large",
            one_at_a_time=True,
        )
        row(
            "4x4-large: the daemon's start",
            duration(loaded),
            f"{daemon.memory_mib('VmHWM'):.0f} MiB at the peak",
        )
    with Daemon(database, wrapper=("taskset", "-c", "0")) as daemon:
        compare(bench, "4x4-large: 1,000 random boards, one core", daemon, random, "fifteen-large")


def three_by_four(bench):
    seconds, figures = measure_build(bench, "3x4")
    plain = bench.seconds(BIN / "plain_bfs", runs=1)
    assert bench.lines() == ["239500800 53"]
    row("Building 3x4", figures, faster(seconds, plain, "a plain BFS"))
