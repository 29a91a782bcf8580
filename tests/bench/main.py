"""Tilebase's benchmark. It makes fresh seeded inputs, and checks the answers that it times."""

import argparse
import random
import subprocess
import tempfile

from bench import baseline, bounded, eight, knights, larger, patterns, python, rules, web
from bench.harness import Bench
from support.programs import BIN

PARTS = {
    "bulk": eight.bulk,
    "formats": eight.formats,
    "operations": eight.operations,
    "latency": eight.latency,
    "http": web.http,
    "cold": eight.cold,
    "knights": knights.search,
    "goals": knights.goals,
    "memory": knights.memory,
    "knights-table": knights.table,
    "fifteen": larger.fifteen,
    "3x4": larger.three_by_four,
    "5x5": patterns.twenty_four,
    "5x5-large": patterns.twenty_four_large,
    "oblong": patterns.oblong,
    "multi": rules.row_slides,
    "partial": rules.partial_goals,
    "classics": rules.classics,
    "bounded": bounded.uniform,
    "deepcubea": bounded.deepcubea,
    "bounded-one": bounded.one_board,
    "python": python.package,
    "baseline": baseline.compare,
    "loops": lambda _: subprocess.run([BIN / "inner_loops"], check=True),
}
PEERS = """Peers read standard input, and are timed in the same run:
  eight                     poj1077, one board
  eight-table               poj1077, any number of boards
  knights, knights-best     scoi2005
  fifteen-large, -small     16 numbers a line, standard goal; print each distance
  multi                     the same, in the multi-tile metric
  twenty-four               25 numbers a line, blank first; print each distance and its nodes"""


def main():
    parser = argparse.ArgumentParser(
        prog="tests/benchmark",
        description=__doc__,
        epilog=PEERS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=[part for part in PARTS if part != "5x5-large"]
    )
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=PROGRAM")
    parser.add_argument(
        "--baseline", metavar="DIR", help="the build/bin of another commit's tests/run"
    )
    parser.add_argument("--korf", metavar="FILE", help="Korf's 100 boards, one a line")
    parser.add_argument("--eighty", metavar="FILE", help="the 17 boards of 80 moves, one a line")
    parser.add_argument(
        "--deepcubea",
        metavar="DIR",
        help="24.tsv, 35.tsv and 48.tsv: a header, then boards and lengths",
    )
    parser.add_argument(
        "--korf50",
        metavar="FILE",
        help="a header, then a 24-puzzle's id, board, length and nodes a line, easiest first",
    )
    parser.add_argument(
        "--multi-tile",
        metavar="DIR",
        help="random.tsv and hardest.tsv: a header, then 4x4 boards and lengths",
    )
    parser.add_argument("--plot", metavar="FILE", help="where to draw length against time, as SVG")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    options.peer = dict(peer.split("=", 1) for peer in options.peer)
    print(f"Seed {options.seed}", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, folder)
        for part in options.only:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
