"""This build beside another, such as the last release. The two take turns, and must agree."""

import contextlib
import itertools
import statistics
from pathlib import Path

from bench.eight import shuffled, write_boards
from bench.harness import duration, faster, row
from bench.larger import read_boards
from support import oracle
from support.programs import BIN, Daemon


def has_same_answers(ours, theirs):
    """A later build may add columns to CSV."""
    with ours.open() as new, theirs.open() as old:
        if not next(new, "").startswith(next(old, "").rstrip("\n")):
            return False
        return all((a[:-1] + ",").startswith(b[:-1] + ",") for a, b in zip(new, old, strict=True))


class Pair:
    """A daemon of each build, on one database."""

    def __init__(self, bench, stack, *tables):
        self.bench, self.database = bench, bench.database(*tables)
        self.builds = [BIN, Path(bench.options.baseline)]
        self.daemons = [
            stack.enter_context(Daemon(self.database, http=False, programs=build))
            for build in self.builds
        ]

    def time(self, work, commands, turns=7, status=0, compare=True):
        """`commands(side, turn)` gives the commands whose times are summed."""
        times, kept = [[], []], self.bench.folder / "kept"
        for turn in range(turns):
            for side in (0, 1):
                times[side].append(
                    sum(
                        self.bench.seconds(*command, runs=1, status=status)
                        for command in commands(side, turn)
                    )
                )
                if side == 0:
                    self.bench.out.replace(kept)
            assert not compare or has_same_answers(kept, self.bench.out), work
        ours, theirs = map(statistics.median, times)
        row(work, duration(ours), faster(ours, theirs, "the baseline", digits=2))

    def cli(self, side, command, *arguments):
        return [
            self.builds[side] / "tilebase",
            command,
            "--server",
            self.daemons[side].address,
            *arguments,
        ]

    def served(self, work, *arguments, **options):
        self.time(work, lambda side, _: [self.cli(side, *arguments)], **options)

    def embedded(self, work, *arguments, **options):
        self.time(
            work,
            lambda side, _: [[self.builds[side] / "tilebase", *arguments, "--db", self.database]],
            **options,
        )


def eight_puzzle(bench, pair):
    boards = shuffled(bench, 10)
    file = write_boards(bench, "eight", boards)
    pair.served("3,628,800 boards, CLI to daemon", "solve", "-i", file, turns=15)
    pair.served("  --goal spiral", "solve", "-i", file, "--goal", "spiral")
    pair.embedded("  CLI embedded", "solve", "-i", file)
    pair.time(
        "  C++ library",
        lambda side, _: [
            [pair.builds[side] / "api_probe", "library", pair.daemons[side].address, file]
        ],
        compare=False,
    )
    texts = {board: oracle.spell(board) for board in set(boards)}
    spiral = oracle.spell(oracle.SPIRAL)
    for work, name, header, record, count in [
        ("as CSV", "csv", ["id,board"], "{},{}", None),
        ("as CSV, a goal on each row", "csv", ["id,board,goal"], "{},{}," + spiral, None),
        ("a tenth as CSV, a random goal on each row", "csv", ["id,board,goal"], "{},{},{}", 362880),
        ("as JSON Lines", "jsonl", [], '{{"id":{},"board":"{}"}}', None),
        (
            "as JSON Lines, a goal on each row",
            "jsonl",
            [],
            '{{"id":{},"board":"{}","goal":"' + spiral + '"}}',
            None,
        ),
    ]:
        records = (
            record.format(i, texts[board], texts[boards[~i]])
            for i, board in enumerate(boards[:count])
        )
        pair.served(
            "  " + work,
            "solve",
            "-i",
            bench.write("boards." + name, itertools.chain(header, records)),
        )
    right = oracle.solutions(oracle.STANDARD)
    solvable = [board for board in boards if board in right]
    pair.served("hint, 1,814,400 boards", "hint", "-i", write_boards(bench, "solvable", solvable))
    answers = [
        (texts[board], right[board][: None if i % 2 else -1]) for i, board in enumerate(solvable)
    ]
    pair.served(
        "check, 1,814,400 lines",
        "check",
        "-i",
        bench.write("graded", map("\t".join, answers)),
        status=1,
    )
    pair.served(
        "  as CSV",
        "check",
        "-i",
        bench.write("graded.csv", map(",".join, [("board", "moves"), *answers])),
        status=1,
    )
    pair.served("generate, all 181,440", "generate", "3x3", "-n", 181440, "--seed", 1)
    pair.served(
        "  by distance", "generate", "3x3", "-n", 181440, "--seed", 1, "--distance", "0..31"
    )
    pair.embedded("Cold embedded run, one board", "solve", "867254301", turns=41)


def knights(bench, live, table):
    def drawn(*flags):
        return (
            table.daemons[0]
            .cli("generate", "knights", "--seed", bench.rng.random(), *flags)
            .stdout.splitlines()
        )

    file = bench.write("knights", drawn("--distance", 15, "-n", 20000))
    live.served("Knights at 15 moves, 20,000 boards", "solve", "-i", file, "--max-moves", 15)
    file = bench.write("knights", drawn("-n", 20000))
    live.served("Knights, 20,000 random boards", "solve", "-i", file)
    live.embedded("  CLI embedded", "solve", "-i", file)
    hardest = drawn("--distance", 39, "-n", 62)
    live.time(
        "Knights at 39 moves, 62 CLI runs",
        lambda side, _: [live.cli(side, "solve", b) for b in hardest],
        turns=3,
    )
    pairs = [[oracle.random_knights(bench.rng) for _ in range(2)] for _ in range(120)]
    live.time(
        "Knights, 40 CLI runs to new goals",
        lambda side, turn: [live.cli(side, "solve", b, "--goal", g) for b, g in pairs[turn::3]],
        turns=3,
    )
    file = bench.write("scoi", drawn("--distance", "10..18", "-n", 10, "--judge", "scoi2005"))
    live.embedded(
        "Cold embedded run, ten scoi2005 boards",
        "solve",
        "--judge",
        "scoi2005",
        "-i",
        file,
        turns=41,
    )
    live.served(
        "Knights, --count on one board",
        "solve",
        "--count",
        "10000/10100/11000/0111*/11011",
        turns=3,
    )
    table.served(
        "Knights from the table, 1,000,000 boards",
        "solve",
        "-i",
        bench.write("knights", drawn("-n", 10**6)),
    )


def fifteen(bench, small, large):
    random = bench.write(
        "fifteen", (oracle.spell(oracle.random_solvable(bench.rng, 4)) for _ in range(1000))
    )
    large.served("4x4-large: 1,000 random boards", "solve", "-i", random)
    if bench.options.korf:
        korf = ("solve", "-i", bench.options.korf, "--goal", "blank-first")
        large.served("4x4-large: Korf's 100", *korf)
        small.served("4x4: Korf's 100", *korf)
    if eighty := read_boards(bench.options.eighty):
        large.time(
            "4x4-large: the 80-move boards",
            lambda side, _: [large.cli(side, "solve", oracle.spell(b)) for b in eighty],
            turns=3,
        )
    for table in ("3x3", "4x4", "knights", "3x4", "4x4-large"):
        large.time(
            "Building " + table,
            lambda side, turn: [
                [
                    large.builds[side] / "tilebase-build",
                    "--db",
                    bench.folder / f"{table}-{side}-{turn}",
                    table,
                ]
            ],
            turns=9 if table == "3x3" else 1,
            compare=False,
        )


def compare(bench):
    if not bench.options.baseline:
        return
    with contextlib.ExitStack() as stack:
        plain = Pair(bench, stack)
        eight_puzzle(bench, plain)
        knights(bench, plain, Pair(bench, stack, "knights"))
        fifteen(bench, Pair(bench, stack, "4x4"), Pair(bench, stack, "4x4-large"))
