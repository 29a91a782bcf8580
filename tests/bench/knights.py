"""The knights: live search, checked against the complete table, and that table itself."""

import itertools
import statistics
import subprocess

from bench.eight import shuffled, write_boards
from bench.harness import duration, faster, row, times
from support import oracle
from support.programs import BIN, ENV, Daemon


def peer_seconds(bench, name, boards):
    """A peer's time for one board. Peers are slow, so they get a sample."""
    sample = [board.replace("/", "") for board in boards[:1000]]
    rows = (board[i : i + 5] for board in sample for i in range(0, 25, 5))
    seconds = bench.peer(name, bench.write("sample", [str(len(sample)), *rows]), runs=1)
    return seconds and seconds / len(sample)


def search(bench):
    with Daemon(bench.database("knights")) as table, Daemon(bench.database()) as live:

        def at_distance(distance, count):
            return table.cli(
                "generate",
                "knights",
                "--distance",
                distance,
                "-n",
                count,
                "--seed",
                bench.rng.random(),
            ).stdout.splitlines()

        def measure(boards, *flags):
            file = bench.write("knights", boards)
            seconds, nodes = bench.searched(live, "-i", file, *flags)
            assert bench.lines() == table.cli("solve", "-i", file).stdout.splitlines()
            for board, line in zip(boards[:500], bench.lines()):
                assert oracle.play_knights(board, line.split("\t")[1]) == oracle.KNIGHT_GOAL
            return seconds / len(boards), f"{nodes / len(boards):,.0f} nodes a board"

        def against_peers(work, boards, *flags):
            seconds, nodes = measure(boards, *flags)
            peers = {
                name: peer_seconds(bench, name, boards) for name in ("knights", "knights-best")
            }
            row(
                work,
                duration(seconds),
                nodes,
                *(faster(seconds, theirs, name) for name, theirs in peers.items()),
            )
            return peers["knights"]

        unit = against_peers(
            "Knights at 15 moves, 20,000 boards", at_distance(15, 20000), "--max-moves", 15
        )
        boards = [oracle.random_knights(bench.rng) for _ in range(20000)]
        against_peers("Knights, 20,000 uniformly random boards", boards)
        file = bench.write("random", boards)
        seconds = bench.seconds(BIN / "tilebase", "solve", "--db", bench.database(), "-i", file)
        row("  CLI embedded", duration(seconds / len(boards)))

        hardest = [measure([board]) for board in at_distance(39, 62)]
        seconds = statistics.mean(seconds for seconds, _ in hardest)
        row(
            "Knights at 39 moves, a CLI run for each of the 62",
            duration(seconds),
            times(seconds, unit, "knights on 15 moves"),
            "slowest: " + max(hardest)[1],
        )

        firsts = []
        for _ in range(41):
            goal, board = oracle.random_knights(bench.rng), oracle.random_knights(bench.rng)
            firsts.append(bench.cli(live, "solve", board, "--goal", goal, runs=1))
            assert oracle.play_knights(board, bench.lines()[0].split("\t")[1]) == goal
        seconds = statistics.mean(firsts)
        row(
            "Knights, a CLI run to a new random goal",
            duration(seconds),
            times(seconds, unit, "knights on 15 moves"),
            "slowest: " + duration(max(firsts)),
        )


def goals(bench):
    with Daemon(bench.database()) as daemon:
        file = bench.write("random", (oracle.random_knights(bench.rng) for _ in range(20000)))
        standard = bench.cli(daemon, "solve", "-i", file)
        others = []
        for _ in range(20):
            goal = oracle.random_knights(bench.rng)
            bench.cli(daemon, "solve", "-i", file, "--goal", goal, runs=1)
            others.append(bench.cli(daemon, "solve", "-i", file, "--goal", goal, runs=3))
        for name, seconds in (("mean", statistics.mean(others)), ("slowest", max(others))):
            row(
                f"Random knights to 20 other goals, warm, {name}",
                duration(seconds / 20000),
                times(seconds, standard, "the standard goal"),
            )

        rows = []
        for _ in range(30):
            goal = oracle.random_knights(bench.rng)
            boards = daemon.cli(
                "generate", "knights", "--goal", goal, "--distance", "6..12", "-n", 34
            ).stdout.split()
            rows.append([f"{board},{goal}" for board in boards])
    seconds = []
    for order in (rows, zip(*rows)):
        file = bench.write("goals.csv", ["board,goal", *itertools.chain(*order)])
        seconds.append(
            bench.seconds(BIN / "tilebase", "solve", "--db", bench.database(), "-i", file, runs=9)
        )
    row(
        "1,020 easy rows that cycle through 30 goals, cold",
        duration(seconds[1]),
        times(seconds[1], seconds[0], "the same, sorted"),
    )


def memory(bench):
    knights = bench.write("random", (oracle.random_knights(bench.rng) for _ in range(40000)))
    eight = write_boards(bench, "eight", shuffled(bench, 10))
    goals = bench.write(
        "goals.csv",
        ["board,goal"]
        + [
            f"{oracle.random_knights(bench.rng)},{oracle.random_knights(bench.rng)}"
            for _ in range(1000)
        ],
    )
    with Daemon(bench.database()) as daemon:
        with subprocess.Popen(
            [BIN / "tilebase", "solve", "--server", daemon.address, "-i", knights],
            stdout=subprocess.DEVNULL,
            env=ENV,
        ):
            bench.cli(daemon, "solve", "-i", eight)
        row("Daemon's peak memory, both puzzles busy", f"{daemon.memory_mib('VmHWM'):.0f} MiB")
        bench.cli(daemon, "solve", "-i", goals, runs=1)
        row("  after 1,000 knight goals", f"{daemon.memory_mib('VmHWM'):.0f} MiB")


def table(bench):
    peak, seconds = bench.peak_mib(BIN / "tilebase-build", "--db", bench.folder / "new", "knights")
    row("Building knights", duration(seconds), f"{peak:.0f} MiB")
    boards = [oracle.random_knights(bench.rng) for _ in range(1000000)]
    with Daemon(bench.database("knights")) as daemon:
        seconds = bench.cli(daemon, "solve", "-i", bench.write("random", boards))
    for board, line in itertools.islice(zip(boards, bench.lines()), 0, None, 100):
        assert oracle.play_knights(board, line.split("\t")[1]) == oracle.KNIGHT_GOAL
    row("Knights from the table, with moves", f"{len(boards) / seconds / 1e6:.2f} M boards/s")
