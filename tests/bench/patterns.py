"""Proofs by the pattern tables of 5x5 and of oblong boards."""

import json
from pathlib import Path

from bench.bounded import draw
from bench.harness import duration, faster, row
from bench.larger import measure_build
from support import oracle
from support.programs import BIN, Daemon, build

EASIEST = 14
MORE = 25


def proved(bench, daemon, boards, *flags):
    """The seconds in all, and the answers, whose moves are replayed."""
    file = bench.write("patterns", boards)
    seconds = bench.cli(daemon, "solve", "-i", file, "--stats", "--output", "jsonl", *flags, runs=1)
    answers = list(map(json.loads, bench.lines()))
    for answer in answers:
        columns = len(answer["goal"].partition("/")[0].split())
        end = oracle.play(oracle.parse(answer["board"]), columns, answer["moves"])
        assert end == oracle.parse(answer["goal"])
    return seconds, answers


def built(bench, table):
    row(f"Building {table}", measure_build(bench, table)[1])
    database = bench.folder / f"new-{table}"
    build(database)
    return database


def peer_seconds_a_node(bench, boards, lengths):
    """Of the peer on the first five, less its time to load."""
    loading = bench.peer("twenty-four", "/dev/null", runs=2)
    if not loading:
        return None
    seconds = bench.peer("twenty-four", bench.write("five", boards[:5]), runs=1) - loading
    answers = [list(map(int, line.split())) for line in bench.lines()]
    assert [length for length, _ in answers] == lengths[:5]
    nodes = sum(nodes for _, nodes in answers)
    row("The peer on the 5 easiest of Korf's 50", duration(seconds), f"{nodes / 1e6:.0f} M nodes")
    return seconds / nodes


def twenty_four(bench, tables=("5x5",)):
    databases = {table: built(bench, table) for table in tables}
    if not bench.options.korf50:
        return
    rows = [line.split("\t") for line in Path(bench.options.korf50).read_text().splitlines()[1:]]
    boards = [board for _, board, _, _ in rows]
    lengths = [int(length) for _, _, length, _ in rows]
    peer_rate = peer_seconds_a_node(bench, boards, lengths)
    flags = ("--goal", "blank-first", "--time-limit", "2h")

    def solve(daemon, first, end):
        seconds, answers = proved(bench, daemon, boards[first:end], *flags)
        assert [answer["distance"] for answer in answers] == lengths[first:end]
        return seconds, sum(answer["nodes"] for answer in answers)

    def report(work, count, seconds, nodes):
        theirs = peer_rate and peer_rate * sum(int(nodes) for *_, nodes in rows[:count])
        figures = (
            duration(seconds),
            f"{nodes / 1e6:.0f} M nodes",
            faster(seconds, theirs, "the peer"),
        )
        row(f"{work}: the {count} easiest", *figures)

    for table, database in databases.items():
        with Daemon(database, "--max-time-limit", "2h") as daemon:
            easiest = solve(daemon, 0, EASIEST)
            report(table, EASIEST, *easiest)
            if table == "5x5":
                continue
            report(table, MORE, *map(sum, zip(easiest, solve(daemon, EASIEST, MORE))))
        with Daemon(database, "--max-time-limit", "2h", wrapper=("taskset", "-c", "0")) as daemon:
            report(f"{table}, one core", EASIEST, *solve(daemon, 0, EASIEST))
    alone = (BIN / "tilebase", "solve", "--db", databases["5x5"], boards[8], *flags)
    one = bench.seconds("taskset", "-c", "0", *alone, runs=1)
    both = bench.seconds(*alone, runs=1)
    row("5x5: one board, cold", duration(both), f"{one / both:.2f}x as fast as on one core")


def twenty_four_large(bench):
    twenty_four(bench, ("5x5", "5x5-large"))


def oblong(bench):
    for size in ("3x5", "2x7", "2x8", "4x5"):
        with Daemon(built(bench, size)) as daemon:
            seconds, answers = proved(bench, daemon, draw(bench, size, 100))
        slowest = max(answer["seconds"] for answer in answers)
        row(f"{size}: 100 random boards", duration(seconds), f"the slowest {duration(slowest)}")
