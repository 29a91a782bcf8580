"""Times whole processes, and prints the benchmark's rows."""

import random
import statistics
import subprocess
import time
from pathlib import Path

from support import programs


class Bench:
    def __init__(self, options, folder):
        self.options = options
        self.folder = Path(folder)
        self.rng = random.Random(options.seed)
        self.out = self.folder / "out"

    def database(self, *tables):
        """A database with the 3x3 tables and `tables`, built on first use."""
        path = self.folder / "-".join(("db", *tables))
        if not path.exists():
            programs.build(path, "3x3", *tables)
        return path

    def write(self, name, lines):
        path = self.folder / name
        with path.open("w") as file:
            file.writelines(line + "\n" for line in lines)
        return path

    def seconds(self, *command, stdin="/dev/null", runs=5, status=0):
        """The median wall time of a command, whose output is left in `self.out`."""
        times = []
        for _ in range(runs):
            self.out.unlink(missing_ok=True)
            with open(stdin) as source, self.out.open("w") as sink:
                start = time.perf_counter()
                done = subprocess.run(
                    list(map(str, command)),
                    stdin=source,
                    stdout=sink,
                    stderr=subprocess.DEVNULL,
                    env=programs.ENV,
                )
                times.append(time.perf_counter() - start)
            assert done.returncode == status, command
        return statistics.median(times)

    def cli(self, daemon, command, *arguments, **options):
        return self.seconds(
            programs.BIN / "tilebase", command, "--server", daemon.address, *arguments, **options
        )

    def searched(self, daemon, *arguments, runs=5):
        """The seconds and the nodes of one `solve`."""
        before = daemon.metric("tilebase_search_nodes_total")
        seconds = self.cli(daemon, "solve", *arguments, runs=runs)
        return seconds, (daemon.metric("tilebase_search_nodes_total") - before) / runs

    def peak_mib(self, *command):
        """Runs a command once, and returns its peak memory and its wall time."""
        report = self.folder / "peak"
        seconds = self.seconds("/usr/bin/time", "-f", "%M", "-o", report, *command, runs=1)
        return int(report.read_text()) / 1024, seconds

    def peer(self, name, stdin, runs=3):
        """A peer's seconds, or None if it was not given."""
        program = self.options.peer.get(name)
        return program and self.seconds(program, stdin=stdin, runs=runs)

    def lines(self):
        return self.out.read_text().splitlines()


def duration(seconds):
    for unit, scale in (("s", 1), ("ms", 1e3), ("µs", 1e6)):
        if seconds * scale >= 1:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


def row(work, *figures):
    print(f"{work:<52}", "; ".join(filter(None, figures)), flush=True)


def faster(ours, theirs, name, digits=1):
    return theirs and f"{theirs / ours:.{digits}f}x as fast as {name} ({duration(theirs)})"


def times(ours, unit, name):
    return unit and f"{ours / unit:.2f}x {name} ({duration(unit)})"
