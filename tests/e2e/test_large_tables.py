"""The largest tables. `tests/run --large` and CI run these."""

import json
import random

from support import oracle
from support.fixtures import HARD_FIFTEEN, Case
from support.programs import build


class LargeTables(Case):
    def test_twelve_cells(self):
        said = build(self.folder, "3x3", "3x4", "2x6").stderr
        self.assertRegex(said, r"3x4.corner: needs about \d+ MiB of disk and \d+ MiB of memory")
        self.assertIn("verifying, 100%", said)
        table, search = self.daemon(db=self.folder), self.daemon()
        info = json.loads(table.cli("info", "--output", "jsonl").stdout)
        histograms = {entry["name"]: list(map(int, entry["histogram"])) for entry in info["tables"]}
        for name, longest, count, board in [
            ("3x4", 53, 18, "0 8 6 9/11 7 10 1/4 3 2 5"),
            ("2x6", 80, 2, "0 11 4 3 2 1/6 5 10 9 8 7"),
        ]:
            histogram = histograms[name + ".corner"]
            self.assertEqual(
                (sum(histogram), len(histogram) - 1, histogram[-1]), (239500800, longest, count)
            )
            self.assertIn(
                board, table.cli("generate", name, "--distance", longest, "-n", count).stdout
            )
            moves = table.cli("solve", board).stdout.split()[1]
            self.assertEqual(
                (len(moves), oracle.play(oracle.parse(board), int(name[2]), moves)),
                (longest, oracle.ordered(12)),
            )
            for size in (name, name[::-1]):
                boards = table.cli(
                    "generate", size, "--distance", "0..42", "-n", 200, "--seed", 1
                ).stdout
                self.assertEqual(
                    table.cli("solve", stdin=boards).stdout,
                    search.cli("solve", stdin=boards).stdout,
                )

    def test_five_by_five(self):
        said = build(self.folder, "3x3", "5x5").stderr
        self.assertRegex(said, r"5x5.corner: needs about \d+ MiB of disk and \d+ MiB of memory")
        table, search = self.daemon(db=self.folder), self.daemon()
        for goal in ("standard", "blank-first"):
            draw = ("5x5", "--goal", goal, "--distance", "0..36", "-n", 40, "--seed", 1)
            boards = search.cli("generate", *draw).stdout
            first, second = (
                d.cli("solve", "--goal", goal, stdin=boards).stdout for d in (table, search)
            )
            self.assertEqual(first, second)
        # Number 38 of Korf and Felner's 24-puzzles (2002), with its published length.
        board = "10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16"
        alone = self.daemon("--workers", 1, db=self.folder)
        lines = [
            d.cli("solve", board, "--goal", "blank-first", "--stats").stdout for d in (alone, table)
        ]
        distance, moves, nodes, _ = lines[0].split("\t")
        self.assertEqual((distance, len(moves), nodes), ("96", 96, "4338418"))
        self.assertEqual(oracle.play(oracle.parse(board), 5, moves), tuple(range(25)))
        self.assertEqual(lines[1].split("\t")[:2], [distance, moves])
        hard = (oracle.spell((*range(24, 0, -1), 0)), "--time-limit", "50ms")
        self.assertIn("tilebase-build 5x5.corner", search.cli("solve", *hard, status=1).stdout)
        self.assertIn("tilebase-build 5x5-large", table.cli("solve", *hard, status=1).stdout)

    def test_row_slides(self):
        build(self.folder, "3x3", "3x4-multi", "4x4-multi")
        table, search = self.daemon(db=self.folder), self.daemon()
        # The counts of the hardest boards are Tarakanov's (2023).
        hardest = table.cli("generate", "3x4", "--metric=multi", "--distance=32..max", "-n", "all")
        self.assertEqual(len(hardest.stdout.splitlines()), 204 + 5)
        boards = table.cli("generate", "4x3", "-n", 40, "--seed", 1).stdout
        first, second = (
            d.cli("solve", "--metric=multi", stdin=boards).stdout for d in (table, search)
        )
        self.assertEqual(first, second)
        # The lengths are also slidy's.
        rng = random.Random(17)
        boards = [oracle.random_solvable(rng, 4) for _ in range(8)]
        alone = self.daemon("--workers", 1, db=self.folder)
        lines = alone.cli("solve", "--metric=multi", "--stats", *map(oracle.spell, boards)).stdout
        lengths, moves, nodes, _ = zip(*(line.split("\t") for line in lines.splitlines()))
        self.assertEqual(
            (" ".join(lengths), sum(map(int, nodes))), ("33 32 31 30 36 29 33 29", 516254)
        )
        for board, runs in zip(boards, moves, strict=True):
            self.assertEqual(oracle.play(board, 4, oracle.single_slides(runs)), oracle.ordered(16))

    def test_oblong_patterns(self):
        build(self.folder, "3x3", "3x5", "2x7")
        table, search = self.daemon(db=self.folder), self.daemon()
        for size in ("3x5", "5x3", "2x7", "7x2"):
            boards = search.cli(
                "generate", size, "--distance", "0..40", "-n", 50, "--seed", 1
            ).stdout
            self.assertEqual(
                table.cli("solve", stdin=boards).stdout, search.cli("solve", stdin=boards).stdout
            )
            boards = table.cli("generate", size, "-n", 50, "--seed", 1).stdout
            proved = table.cli("solve", stdin=boards).stdout.splitlines()
            found = search.cli("solve", "--effort", 1, "--output", "jsonl", stdin=boards).stdout
            for line, answer in zip(proved, map(json.loads, found.splitlines()), strict=True):
                moves, columns = line.split()[1], int(size[2])
                self.assertEqual(
                    oracle.play(oracle.parse(answer["board"]), columns, moves),
                    oracle.parse(answer["goal"]),
                )
                self.assertLessEqual(answer.get("lower_bound", answer["distance"]), len(moves))
                self.assertGreaterEqual(answer.get("upper_bound", answer["distance"]), len(moves))

    def test_large_and_small_patterns_give_the_same_answers(self):
        large, small = self.folder / "large", self.folder / "small"
        edge = "1 2 3 4/0 5 6 7/8 9 10 11/12 13 14 15"
        build(large, "3x3", "4x4-large")
        build(large, "4x4-large", "--goal", "spiral")
        build(small, "3x3", "4x4", "4x4.centre", "4x4.edge")
        daemons = [self.daemon(db=large), self.daemon(db=small)]
        rng = random.Random(1)
        boards = [oracle.random_solvable(rng, 4) for _ in range(200)]
        answers = daemons[0].cli("solve", *map(oracle.spell, boards)).stdout.splitlines()
        for board, line in zip(boards, answers, strict=True):
            self.assertEqual(oracle.play(board, 4, line.split()[1]), oracle.ordered(16))
        self.assertEqual(daemons[0].cli("solve", HARD_FIFTEEN).stdout[:3], "72\t")
        for goal, flags in [
            ("standard", []),
            ("blank-first", []),
            ("spiral", []),
            (edge, ["--distance", 38]),
        ]:
            boards = (
                daemons[1]
                .cli("generate", "4x4", "--goal", goal, "-n", 100, "--seed", 2, *flags)
                .stdout
            )
            first, second = (d.cli("solve", "--goal", goal, stdin=boards).stdout for d in daemons)
            self.assertEqual(first, second)
