"""Making data sets, grading replies, and pictures."""

import collections
import csv
import json
import random
import subprocess
from xml.etree import ElementTree

from support import oracle
from support.fixtures import DaemonCase, api
from support.programs import BIN, ENV, ROOT, fetch, run

ENDLESS = oracle.spell((*range(24, 0, -1), 0))
SVG = "{http://www.w3.org/2000/svg}"


class Grading(DaemonCase):
    def graded(self, board, reply, *flags):
        record = json.dumps({"board": board, "moves": reply})
        return json.loads(self.cli("check", *flags, stdin=record, status=None).stdout)

    def test_replies_of_several_lines_in_csv_and_json(self):
        replies = [
            "<think>\nU?\n</think>\n<answer>\nR\nD\n</answer>",
            "1. Right\n2. Down",
            "No idea.",
        ]
        with (self.folder / "in.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("board", "moves"), *(("123405786", r) for r in replies)])
        out = self.cli("check", "-i", "in.csv", status=1).stdout
        self.assertEqual(
            [
                (r["verdict"], r["failure"], r["read_moves"])
                for r in csv.DictReader(out.splitlines())
            ],
            [("optimal", "", "rd"), ("optimal", "", "rd"), ("illegal", "unreadable", "")],
        )
        request = {"boards": ["123405786"] * 3, "moves": replies}
        verdicts = json.loads(fetch(self.shared.url + "/v1/batchCheck", request)[1])["verdicts"]
        self.assertEqual(verdicts, ["VERDICT_OPTIMAL", "VERDICT_OPTIMAL", "VERDICT_ILLEGAL"])
        lines = self.cli("check", "--board", "123405786", stdin="5 left 6 up\n2 r d\n").stdout
        self.assertEqual(lines, "optimal\noptimal\n")

    def test_partial_credit_and_steps(self):
        answer = self.graded("123405786", "l r r r", "--steps")
        expected = {
            "verdict": "illegal",
            "failure": "against-rules",
            "read_moves": "lrrr",
            "legal_moves": 3,
            "reached": "1 2 3/4 5 0/7 8 6",
            "reached_distance": 1,
            "step_distances": [3, 2, 1],
            "lost_ground": [1],
        }
        self.assertEqual({name: answer[name] for name in expected}, expected)
        self.assertTrue(
            self.cli("check", "123405786", "lrrd", "--steps").stdout.endswith("\t3! 2 1 0\n")
        )
        unsolvable = self.graded("812043765", "u", "--steps")
        self.assertEqual(unsolvable["step_distances"], [None])
        self.assertNotIn("reached_distance", unsolvable)

    def test_the_summary_breaks_down_by_distance(self):
        lines = "123405786\trd\n123405786\tlrrd\n123405786\tu\n123456708\tr\n812043765\t-1\n"
        said = self.cli("check", "--goal", "standard", stdin=lines, status=1).stderr.splitlines()
        self.assertEqual(
            [line.split()[1:] for line in said[1:-1]],
            [["1", "1", "1", "1"], ["2", "3", "2", "1"], ["other", "1", "1", "1"]],
        )

    def test_an_unknown_number_is_never_zero(self):
        request = api()[0].BatchCheckRequest(
            boards=f"812043765\n{ENDLESS}\n123405786", moves="u\nu\nr", effort=0, credit=True
        )
        reply = self.stub(self.shared).BatchCheck(request)
        self.assertEqual(list(reply.verdict_numbers), [-1, -1, 1])
        self.assertEqual([d < 0 for d in reply.credits.reached_distances], [True, True, False])
        single = api()[0].CheckRequest(board="812043765", moves="u")
        self.assertEqual(self.stub(self.shared).Check(single).remaining, -1)

    def test_a_verdict_waits_for_no_proof_that_it_does_not_need(self):
        before = self.shared.metric("tilebase_search_nodes_total")
        for reply, verdict in [("No idea.", "illegal"), ("u", "unfinished"), ("-1", "wrong-claim")]:
            self.assertEqual(self.cli("check", ENDLESS, reply, status=1).stdout.split()[0], verdict)
            answer = self.graded(ENDLESS, reply, "--verdict-only")
            self.assertEqual((answer["verdict"], answer["outcome"]), (verdict, "bounded"))
        self.assertLess(self.shared.metric("tilebase_search_nodes_total") - before, 1_000_000)


class Making(DaemonCase):
    def labelled(self, *flags):
        lines = self.cli("generate", *flags, "--label", "--seed", 1).stdout.splitlines()
        pairs = [line.split("\t") for line in lines]
        return [(oracle.parse(board), int(distance)) for board, distance in pairs]

    def test_the_whole_table_and_its_histogram(self):
        truth = {board: len(moves) for board, moves in oracle.solutions(oracle.STANDARD).items()}
        boards = self.labelled("3x3", "-n", "all")
        self.assertEqual((len(boards), dict(boards) == truth), (len(truth), True))
        in_order = self.labelled("3x3", "-n", "all", "--each", "--distance", "19..max")
        self.assertEqual([d for _, d in in_order], sorted(d for d in truth.values() if d >= 19))
        self.assertEqual(len(set(in_order)), len(in_order))
        rows = self.cli("info", "3x3.corner", "--histogram", "--output", "csv").stdout.splitlines()
        counts = sorted(collections.Counter(truth.values()).items())
        self.assertEqual(rows[1:], [f"3x3.corner,{d},{count}" for d, count in counts])
        self.assert_one_line(self.cli("info", "9x9", status=1).stderr, "no table '9x9'")

    def test_each_distance_and_the_farthest(self):
        hardest = self.labelled("3x3", "--distance", "max", "-n", "all")
        self.assertEqual(
            sorted(hardest), [((6, 4, 7, 8, 5, 0, 3, 2, 1), 31), ((8, 6, 7, 2, 5, 4, 3, 0, 1), 31)]
        )
        for puzzle, last in [("3x3", 31), ("5x5", 18)]:
            distances = [
                d for _, d in self.labelled(puzzle, "--distance", f"1..{last}", "--each", "-n", 3)
            ]
            most = [d for d in range(1, last + 1) for _ in range(2 if d in (1, 31) else 3)]
            self.assertEqual(distances, most)
        said = self.cli("generate", "3x3", "--each", "-n", 3, "--seed", 1).stderr
        self.assert_one_line(said, "fewer than 3 boards exist at 3 of the distances")
        for flags, cause in [
            (["--distance", "max"], "counted only up to"),
            (["-n", "all"], "too many"),
        ]:
            self.assertIn(cause, self.cli("generate", "5x5", *flags, status=1).stderr)
        self.cli("generate", "3x3", "--distance", "max..3", status=2)

    def test_the_readmes_recipe_ends_in_a_verdict(self):
        recipe = (ROOT / "README.md").read_text().split("**Data sets.**")[1].split("```")[1]
        env = {**ENV, "PATH": f"{BIN}:{ENV['PATH']}", "TILEBASE_SERVER": self.shared.address}
        subprocess.run(["sh", "-c", recipe[2:]], cwd=self.folder, env=env, capture_output=True)
        graded = list(map(json.loads, (self.folder / "graded.jsonl").read_text().splitlines()))
        self.assertGreater(len(graded), 100)
        self.assertLessEqual(
            {answer["verdict"] for answer in graded}, {"unfinished", "illegal", "optimal", "longer"}
        )


class Pictures(DaemonCase):
    def test_a_strip_shows_each_board(self):
        board = oracle.random_solvable(random.Random(16), 3)
        moves = oracle.solutions(oracle.STANDARD)[board]
        svg = run("tilebase", "draw", oracle.spell(board), moves).stdout
        texts = [text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")]
        expected = []
        for made in range(len(moves) + 1):
            expected += [str(tile) for tile in oracle.play(board, 3, moves[:made]) if tile]
            expected.append(f"{made}. {moves[made - 1]}" if made else "Start")
        self.assertEqual(texts, expected)
        reply = fetch(self.shared.url + "/v1/draw", {"board": oracle.spell(board), "moves": moves})
        self.assertEqual(json.loads(reply[1])["svg"], svg)

    def test_knights_and_faults(self):
        knights = ElementTree.fromstring(run("tilebase", "draw", oracle.KNIGHT_GOAL).stdout)
        self.assertEqual(len(list(knights.iter(SVG + "use"))), 24)
        self.assertNotIn("script", run("tilebase", "draw", "1 2 3 <script>").stdout)
        for arguments, cause in [
            (["123456788"], "no blank"),
            (["123456780", "ur"], "move 2: the blank cannot move right"),
            (["123456780", "ud" * 1000], "at most 1776 moves"),
        ]:
            self.assert_one_line(run("tilebase", "draw", *arguments, status=1).stderr, cause)
