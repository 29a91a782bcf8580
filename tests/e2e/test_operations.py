"""Hints, grades, counts and generation, through the CLI and the API."""

import csv
import io
import json

from support import oracle
from support.fixtures import HARDEST_FIFTEEN, DaemonCase, api


class Operations(DaemonCase):
    def record(self, *arguments, status=0):
        return json.loads(self.cli(*arguments, "--output", "jsonl", status=status).stdout)

    def test_hints_for_the_whole_eight_puzzle(self):
        solutions = oracle.solutions(oracle.STANDARD)
        right = []
        for board, moves in solutions.items():
            options = sorted((len(solutions[after]), m) for m, after in oracle.neighbours(board))
            right.append(f"{len(moves)}\t" + " ".join(f"{m}={distance}" for distance, m in options))
        self.assert_lines(
            self.cli("hint", stdin="\n".join(map(oracle.spell, solutions))).stdout, right
        )

    def test_hint_forms(self):
        self.assertEqual(
            self.record("hint", "123456708", "--moves", "numbers")["options"],
            [
                {"move": "8", "distance": 0},
                {"move": "7", "distance": 2},
                {"move": "5", "distance": 2},
            ],
        )
        self.assertEqual(
            self.cli("hint", "11111/01111/00011/00001/0*000", "--best").stdout, "1\tc3b1=0\n"
        )
        late = self.record("hint", HARDEST_FIFTEEN, "--time-limit", "20ms", status=1)
        self.assertEqual(
            [(o["distance"], o["lower_bound"]) for o in late["options"]],
            [(None, late["lower_bound"] - 1)] * 2,
        )

    def test_counts_lists_and_steps(self):
        listed = self.record("solve", "2 3 4 1 5 x 7 6 8", "--all", "--count")
        self.assertEqual((listed["count"], listed["solutions"][0]), (4, listed["moves"]))
        self.assertEqual(listed["solutions"], sorted(set(listed["solutions"])))
        self.assertEqual(
            self.cli("solve", "647850321", "--count").stdout.split()[::2], ["31", "40"]
        )
        self.assertEqual(
            self.record("solve", "123456078", "--steps")["steps"],
            ["1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"],
        )
        # With alike knights, a board far from the goal has very many solutions.
        boards = self.cli("generate", "knights", "--distance", "33", "-n", 10, "--seed", 1).stdout
        records = [
            json.loads(line)
            for line in self.cli(
                "solve", "--all", "--count", "--output", "jsonl", stdin=boards
            ).stdout.splitlines()
        ]
        capped = max(records, key=lambda record: record["count"])
        self.assertGreater(capped["count"], 2000)
        self.assertEqual(len(capped["solutions"]), 2000)
        self.assertIn("stops at the first 2000", capped["detail"])

    def test_one_answer(self):
        for moves, status, fields in [
            ("R,D", 0, {"verdict": "optimal", "excess": 0}),
            ("5 6", 0, {"verdict": "optimal"}),
            ("lr2d", 0, {"verdict": "longer", "excess": 2}),
            ("u", 1, {"verdict": "unfinished", "remaining": 3}),
            ("r2", 1, {"verdict": "illegal", "first_bad_move": 2}),
            ("", 1, {"verdict": "empty"}),
            ("-1", 1, {"verdict": "wrong-claim", "distance": 2}),
        ]:
            record = self.record("check", "123405786", moves, status=status)
            self.assertEqual({name: record[name] for name in fields}, fields)
        self.assertEqual(
            self.cli("check", "123405786", "lu", "--moves", "tile").stdout, "optimal\n"
        )
        self.assertIn(
            "illegal\tmove 1",
            self.cli("check", HARDEST_FIFTEEN, "u", "--time-limit", "10ms", status=1).stdout,
        )

    def test_grading_a_class(self):
        done = self.cli(
            "check",
            "--board",
            "123405786",
            "--moves-column",
            "Answer",
            status=1,
            stdin="name,answer\nA,rd\nB,lu\nC,\n",
        )
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual(
            [(row["name"], row["verdict"]) for row in rows],
            [("A", "optimal"), ("B", "unfinished"), ("C", "empty")],
        )
        self.assertIn("--moves tile", rows[1]["detail"])
        self.assertIn("3 answers: 1 optimal, 1 unfinished, 1 empty\n", done.stderr)
        for text, flags in [
            ('{"board":"123405786","moves":["r","d"]}', []),
            ("123405786\trd", []),
            ("rd", ["--board", "123405786"]),
        ]:
            self.assertEqual(
                self.cli("check", "--output", "text", *flags, stdin=text).stdout, "optimal\n"
            )

    def test_generated_boards(self):
        every = self.cli("generate", "3x3", "-n", 181440, "--seed", "é").stdout.splitlines()
        self.assertEqual(set(map(oracle.parse, every)), set(oracle.solutions(oracle.STANDARD)))
        self.assertEqual(
            self.cli("generate", "3x3", "-n", 5, "--seed", "é").stdout.splitlines(), every[:5]
        )
        for puzzle, flags, answers in [
            ("3x3", ["--distance", "20..21"], {"20", "21"}),
            ("knights", ["--distance", 18], {"18"}),
            ("3x5", ["--distance", 22], {"22"}),
            ("4x4", ["--unsolvable"], {"unsolvable"}),
        ]:
            goal = [] if puzzle == "knights" else ["--goal", "spiral"]
            boards = self.cli("generate", puzzle, "-n", 50, *goal, *flags).stdout
            lines = self.cli("solve", *goal, stdin=boards).stdout.splitlines()
            self.assertEqual({line.split("\t")[0] for line in lines}, answers)
        self.assert_one_line(
            self.cli("generate", "3x3", "--distance", 31, "-n", 3, status=1).stderr, "only 2 exist"
        )

    def test_single_calls(self):
        messages, stub = api()[0], self.stub(self.shared)
        hint = stub.Hint(messages.HintRequest(board="123456708"))
        self.assertEqual(
            [(o.move, o.distance) for o in hint.options], [("r", 0), ("l", 2), ("u", 2)]
        )
        check = stub.Check(messages.CheckRequest(board="123456708", moves="lrr"))
        self.assertEqual((check.verdict, check.excess), (messages.VERDICT_LONGER, 2))
        self.assertEqual(
            stub.Solve(
                messages.SolveRequest(board="00000/10000/11*00/11110/11111", count=True)
            ).solutions.count,
            1200,
        )
