"""The Dask example, on a real scheduler with two worker processes, of which one is killed."""

import json
import random
import subprocess
import sys

import dask.distributed
import pandas as pd

from support import oracle
from support.fixtures import Case
from support.programs import ENV, ROOT, wait_until


class Dask(Case):
    def launch(self, *arguments):
        process = subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            env={**ENV, "TILEBASE_DB": str(self.folder / "db"), "TMPDIR": str(self.folder)},
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def test_a_lost_worker_loses_no_label(self):
        rng, source, target = random.Random(15), self.folder / "boards", self.folder / "labelled"
        source.mkdir()
        for part in range(60):
            boards = [oracle.spell(rng.sample(range(9), 9)) for _ in range(2000)]
            pd.DataFrame({"board": boards}).to_parquet(source / f"{part}.parquet")

        file = self.folder / "scheduler.json"
        local = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
        self.launch("-m", "dask", "scheduler", *local, "--port", 0, "--scheduler-file", file)
        address = json.loads(wait_until(lambda: file.exists() and file.read_text()))["address"]
        workers = [
            self.launch("-m", "dask", "worker", address, *local, "--no-nanny", "--nthreads", 1)
            for _ in range(2)
        ]
        with dask.distributed.Client(address) as client:
            client.wait_for_workers(2)
        example = self.launch(ROOT / "client/examples/label_parquet.py", address, source, target)
        wait_until(lambda: len(list(target.glob("*"))) >= 4, 120)
        workers[0].kill()
        self.assertLess(len(list(target.glob("*"))), 60)
        self.assertEqual(example.wait(300), 0)

        labelled, truth = pd.read_parquet(target), oracle.solutions(oracle.STANDARD)
        self.assertEqual(sorted(labelled.board), sorted(pd.read_parquet(source).board))
        for board, distance in zip(map(oracle.parse, labelled.board), labelled.distance):
            self.assertEqual(distance, len(truth[board]) if board in truth else float("inf"))
