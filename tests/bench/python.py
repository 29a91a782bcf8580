"""The Python package, from the wheel that deploy/wheel builds, beside the CLI."""

import subprocess
import sys
import zipfile

from bench.bounded import draw
from bench.eight import shuffled, write_boards
from bench.harness import duration, faster, row, times
from support.programs import BIN, ENV, ROOT, run

TIMER = """
import statistics, sys, time, numpy as np, tilebase
def median(work, runs=5):
    def once():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start
    print(statistics.median(once() for _ in range(runs)))
"""


def package(bench):
    subprocess.run([ROOT / "deploy/wheel"], check=True, stdout=subprocess.DEVNULL)
    (wheel,) = (ROOT / "build/dist").glob("*.whl")
    zipfile.ZipFile(wheel).extractall(bench.folder / "site")
    database = bench.database("4x4")
    python = (
        "env",
        f"PYTHONPATH={bench.folder}/site",
        f"TILEBASE_DB={database}",
        sys.executable,
        "-c",
    )
    cli = (BIN / "tilebase", "solve", "--db", database, "-i")

    def timed(code, *arguments):
        bench.seconds(*python, TIMER + code, *arguments, runs=1)
        return float(bench.lines()[0])

    boards = shuffled(bench, 10)
    bulk = bench.seconds(*cli, write_boards(bench, "eight", boards))
    cells = bench.folder / "cells"
    cells.write_bytes(b"".join(map(bytes, boards)))
    for kind in ("int8", "int64"):
        load = f"boards = np.fromfile(sys.argv[1], 'u1').astype('{kind}').reshape(-1, 3, 3)\n"
        check = "\nassert np.isinf(tilebase.distances(boards)).sum() * 2 == len(boards)"
        seconds = timed(load + "median(lambda: tilebase.distances(boards))" + check, cells)
        row(
            f"distances, 3,628,800 boards of {kind}",
            duration(seconds),
            faster(seconds, bulk, "the CLI"),
        )

    load = "boards = [sample.board for sample in tilebase.generate('3x3', 100_000)]\n"
    one = timed(load + "median(lambda: sum(tilebase.solve(b).distance for b in boards))") / 1e5
    with subprocess.Popen(
        [BIN / "api_probe", "serve-empty"], stdout=subprocess.PIPE, env=ENV
    ) as empty:
        said = run("api_probe", "latency", 5000, empty.stdout.readline().decode().strip()).stdout
        empty.kill()
    row(
        "solve, one 3x3 board",
        duration(one),
        faster(one, float(said.split()[0]) / 1e6, "an empty gRPC call"),
    )

    for puzzle, count, effort in [("4x4", 1000, None), ("knights", 50_000, None), ("7x7", 50, 3)]:
        file = bench.write("boards", draw(bench, puzzle, count))
        flags = [] if effort is None else ["--effort", effort]
        theirs = bench.seconds(*cli, file, *flags, runs=3)
        load = "boards = open(sys.argv[1]).read().splitlines()\n"
        ours = timed(load + f"median(lambda: tilebase.solve(boards, effort={effort}), 3)", file)
        row(f"solve, {count:,} {puzzle} boards", duration(ours), times(ours, theirs, "the CLI"))

    numpy = bench.seconds(*python, "import numpy", runs=9)
    first = bench.seconds(*python, "import tilebase; tilebase.solve('867254301')", runs=9)
    row("import tilebase, and a first answer", duration(first), f"numpy alone {duration(numpy)}")
