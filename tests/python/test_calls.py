"""The installed package's answers, alone and through a daemon, against the plain oracle."""

import itertools
import json
import math
import os
import pickle
import random
import re

import numpy as np
import pandas as pd
import tilebase

from support import oracle
from support.fixtures import Case, DaemonCase, database
from support.programs import ROOT, run

os.environ["TILEBASE_DB"] = str(database())
TRUTH = oracle.solutions(oracle.STANDARD)
ENDLESS = oracle.spell((*range(24, 0, -1), 0))
KNIGHTS = "10110/01*11/10111/01001/00000"


def distance(board):
    return len(TRUTH[board]) if board in TRUTH else math.inf


def shuffled(count):
    rng = random.Random(count)
    return [tuple(rng.sample(range(9), 9)) for _ in range(count)]


class Alone(Case):
    solver = tilebase

    def test_other_rules(self):
        solver, board = self.solver, [[0, 1, 2], [4, 5, 3], [7, 8, 6]]
        answer = solver.solve(board, metric="multi", count=True)
        self.assertEqual((answer.distance, answer.moves, answer.count), (2, "r2d2", 1))
        self.assertIn("2. d2", answer._repr_svg_())
        self.assertEqual(solver.solve(board, moves="tile-runs").moves, "l2u2")
        self.assertEqual(solver.check(board, [2, 6], metric="multi").verdict, "optimal")
        self.assertEqual(solver.hint(board, "first-row").options[0], {"move": "r", "distance": 2})
        alike = np.array([[[1, 1, 1], [2, 2, 2], [3, 3, 0]]] * 2)
        self.assertEqual(list(solver.distances(alike, "3 3 2/2 2 1/1 1 0")), [24, 24])
        knights = ["0*0/***/1*1"] * 2
        self.assertEqual(list(solver.distances(knights, ["swap", "0*1/***/1*0"])), [16, math.inf])
        (hardest,) = solver.generate("3x3", distance="max", metric="multi", label=True)
        self.assertEqual(hardest.distance, 24)
        with self.assertRaisesRegex(ValueError, "row 0: duplicate tile"):
            solver.distances(alike)

    def test_every_permutation(self):
        boards = list(itertools.permutations(range(9)))
        found = self.solver.distances(np.array(boards).reshape(-1, 3, 3))
        self.assertTrue(np.array_equal(found, list(map(distance, boards))))

    def test_any_integer_type_layout_and_container(self):
        boards = shuffled(50)
        grids = np.array(boards).reshape(-1, 3, 3)
        texts = [oracle.spell(board) for board in boards]
        kinds = [f"{order}{kind}{size}" for order in "<>" for kind in "iu" for size in (1, 2, 4, 8)]
        for form in [
            *(grids.astype(kind) for kind in [*kinds, "f4"]),
            np.asfortranarray(grids),
            grids[::-1].copy()[::-1],
            grids.transpose(0, 2, 1).copy().transpose(0, 2, 1),
            np.repeat(grids, 2, axis=2)[:, :, ::2],
            np.where(grids == 0, -1, grids),
            np.where(grids == 0, 9, grids),
            grids.reshape(-1, 9),
            np.where(grids == 0, -1, grids).reshape(-1, 9),
            grids.tolist(),
            list(grids),
            texts,
            np.array(texts),
            pd.Series(texts, index=range(100, 150)),
            pd.Series(texts, dtype="string"),
            pd.Series(boards),
            pd.DataFrame(boards),
        ]:
            self.assertEqual(list(self.solver.distances(form)), list(map(distance, boards)))
            moves = [answer.moves for answer in self.solver.solve(form)]
            self.assertEqual(moves, list(map(TRUTH.get, boards)))
        self.assertEqual(self.solver.distances(iter(texts)).shape, (50,))
        self.assertEqual(self.solver.action_distances(grids[:0]).shape, (0, 4))
        for one in (
            texts[0],
            boards[0],
            grids[0],
            grids[0].tolist(),
            grids[0].ravel(),
            texts[0].split(),
        ):
            self.assertEqual(self.solver.solve(one).moves, TRUTH.get(boards[0]))

    def test_shapes_and_goals(self):
        self.assertEqual(list(self.solver.distances(np.array([[[4, 5, 0], [1, 2, 3]]]))), [21])
        self.assertEqual(list(self.solver.distances(np.array([[[0, 1, 2, 3]]]))), [3])
        self.assertEqual(self.solver.solve("450123", size="2x3").board, "4 5 0/1 2 3")
        spiral = np.array(oracle.SPIRAL).reshape(3, 3)
        for goal in ("spiral", spiral, [spiral, spiral], pd.Series(["spiral", "123804765"])):
            self.assertEqual(list(self.solver.distances(["812043765", "763508241"], goal)), [5, 24])

    def test_action_distances(self):
        boards = [oracle.STANDARD, *shuffled(300)]
        for order, moves in [("urdl", "blank"), ("lrud", "blank"), ("udlr", "tile")]:
            blanks = order.translate(str.maketrans("udlr", "durl")) if moves == "tile" else order
            expected = [[distance(oracle.slide(b, 3, way)) for way in blanks] for b in boards]
            self.assertEqual(self.solver.action_distances(boards, order, moves).tolist(), expected)

    def test_what_is_not_proved_is_nan(self):
        self.assertTrue(np.isnan(self.solver.distances([ENDLESS], effort=0)).all())
        ((up, right, down, left),) = self.solver.action_distances([ENDLESS], time_limit=0.01)
        self.assertTrue(np.isnan([up, left]).all() and right == down == math.inf)
        answer = self.solver.solve(ENDLESS, effort=1)
        self.assertEqual((answer.outcome, answer.distance), ("bounded", None))
        self.assertEqual(
            oracle.play(oracle.parse(ENDLESS), 5, answer.found_moves), oracle.ordered(25)
        )

    def test_a_fault_names_its_row(self):
        grids = np.array(shuffled(20_000)).reshape(-1, 3, 3)
        for row, tile in [(19_000, 256 + grids[19_000, 0, 0]), (9000, grids[9000, 0, 1])]:
            grids[row, 0, 0] = tile
            with self.assertRaisesRegex(ValueError, f"^row {row}: "):
                self.solver.distances(grids)
        for cause, call in [
            ("^row 1: .*empty", lambda: self.solver.solve([ENDLESS, None], time_limit=200)),
            ("size=", lambda: self.solver.solve("1 2 3 4 5 0")),
            ("2 boards, but 1 texts", lambda: self.solver.check([ENDLESS] * 2, ["u"])),
            ("one reply", lambda: self.solver.check("123405786", ["RD", "RD"])),
            ("four actions", lambda: self.solver.action_distances([KNIGHTS])),
            ("order", lambda: self.solver.action_distances([], "uuuu")),
            ("moves must be", lambda: self.solver.solve(ENDLESS, moves="tiles")),
            ("effort", lambda: self.solver.solve(ENDLESS, effort=10)),
            ("only 2 exist", lambda: self.solver.generate("3x3", 3, distance=31)),
        ]:
            with self.assertRaisesRegex(ValueError, cause):
                call()
        with self.assertRaisesRegex(TypeError, "best"):
            self.solver.solve(ENDLESS, best=True)

    def test_fields_are_those_of_json_lines(self):
        for command, arguments, options in [
            ("solve", ["234150768"], {"count": True, "all": True, "steps": True}),
            ("solve", ["867254301"], {"max_moves": 5}),
            ("solve", [KNIGHTS], {}),
            ("hint", ["234150768"], {"moves": "tile"}),
            ("hint", [ENDLESS], {"effort": 0}),
            ("check", ["123405786", "1. left\n2. right\n3. up\n4. up"], {"steps": True}),
            ("check", ["812043765", "u"], {"steps": True}),
        ]:
            flags = [
                f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
                for name, value in options.items()
            ]
            flags += ["--db", database(), "--output", "jsonl"]
            line = json.loads(run("tilebase", command, *arguments, *flags, status=None).stdout)
            if command == "check":
                del line["moves"]
            answer = getattr(self.solver, command)(*arguments, **options)
            fields = {name: value for name, value in vars(answer).items() if name != "notation"}
            self.assertEqual(fields, {k: v for k, v in line.items() if v is not None})
            self.assertEqual(pickle.loads(pickle.dumps(answer)), answer)
            self.assertTrue(answer._repr_svg_().startswith("<svg"))

    def test_replies(self):
        replies = pd.Series(
            ["<answer>\nRD\n</answer>", None, "rd \ud83d", [5, 6], float("nan")], dtype=object
        )
        answers = self.solver.check(["123405786"] * 5, replies)
        self.assertEqual(
            [answer.verdict for answer in answers],
            ["optimal", "empty", "illegal", "optimal", "empty"],
        )

    def test_generate(self):
        drawn = self.solver.generate("3x3", 4, distance=(10, "max"), each=True, label=True, seed=7)
        flags = ("--distance", "10..max", "--each", "-n", 4, "--seed", 7, "--db", database())
        self.assertEqual(
            [s.board for s in drawn], run("tilebase", "generate", "3x3", *flags).stdout.splitlines()
        )
        self.assertEqual(
            [s.distance for s in drawn], [distance(oracle.parse(s.board)) for s in drawn]
        )
        self.assertEqual(len({s.board for s in self.solver.generate("3x3", "all")}), len(TRUTH))
        spirals = self.solver.generate("3x3", 3, distance=9, goal="spiral")
        for form in (spirals, iter(spirals), pd.Series(spirals)):
            self.assertEqual(list(self.solver.distances(form)), [9, 9, 9])
        self.assertEqual(self.solver.solve(pickle.loads(pickle.dumps(spirals[0]))).distance, 9)
        self.assertEqual(
            tilebase.Board([[1, 2], [3, 0]])._repr_svg_(), run("tilebase", "draw", "1230").stdout
        )


class ThroughADaemon(Alone, DaemonCase):
    def setUp(self):
        self.solver = pickle.loads(pickle.dumps(tilebase.connect(self.shared.address)))

    def test_a_missing_daemon(self):
        super().setUp()
        with self.assertRaisesRegex(ConnectionError, "cannot reach"):
            tilebase.connect(f"unix:{self.folder}/none").solve("123456780")


class Manual(Case):
    def test_its_examples_run(self):
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S)
        self.assertGreaterEqual(len(blocks), 4)
        exec("".join(blocks), {})
