"""Row slides, partial goals, repeated tiles and any knight board, through the CLI and JSON."""

import csv
import io
import json
import random
import re

from support import oracle
from support.fixtures import DaemonCase
from support.programs import fetch, run

ELEVENTH_HOUR = "1---/***0/10*-/**--"
WORDS, PAL = "RATE/YOUR/MIND/PLA.", "RATE/YOUR/MIND/PAL."


def row_slide_distances(goal, columns):
    distances, layer = {goal: 0}, [goal]
    for board in layer:
        for letter in "dlru":
            after = board
            while after := oracle.slide(after, columns, letter):
                if after not in distances:
                    distances[after] = distances[board] + 1
                    layer.append(after)
    return distances


class OtherRules(DaemonCase):
    def records(self, *arguments, **options):
        lines = self.cli(*arguments, "--output", "jsonl", **options).stdout.splitlines()
        return list(map(json.loads, lines))

    def test_every_2x4_board_by_row_slides(self):
        goal = oracle.ordered(8)
        truth = row_slide_distances(goal, 4)
        boards = "".join(oracle.spell(board, 4) + "\n" for board in truth)
        lines = self.cli("solve", "--metric", "multi", stdin=boards).stdout.splitlines()
        self.assertEqual(len(lines), len(truth))
        for (board, distance), line in zip(truth.items(), lines):
            length, moves = line.split("\t")
            self.assertEqual((int(length), len(re.findall("[udlr]", moves))), (distance,) * 2)
            self.assertEqual(oracle.play(board, 4, oracle.single_slides(moves)), goal)
        drawn = self.records(
            "generate", "2x4", "--metric=multi", "--distance=max", "-n", "all", "--label"
        )
        hardest = {board: 25 for board, distance in truth.items() if distance == 25}
        self.assertEqual({oracle.parse(one["board"]): one["distance"] for one in drawn}, hardest)

    def test_notations_steps_and_grades(self):
        board = "0 1 2/4 5 3/7 8 6"
        for flags, line in [
            (["--moves", "blank-runs"], "4\tr2d2"),
            (["--moves", "tile-runs"], "4\tl2u2"),
            (["--metric", "multi", "--moves", "numbers", "--count"], "2\t2 6\t1"),
            (["--metric", "multi", "--steps"], "2\tr2d2\t1 2 0/4 5 3/7 8 6,1 2 3/4 5 6/7 8 0"),
        ]:
            self.assertEqual(self.cli("solve", board, *flags).stdout, line + "\n")
        (grade,) = self.records(
            "check", board, "The answer is: 2, 1, 2, 6", "--metric=multi", "--steps"
        )
        self.assertEqual((grade["verdict"], grade["excess"]), ("longer", 2))
        self.assertEqual((grade["step_distances"], grade["lost_ground"]), ([1, 2, 1, 0], [2]))
        picture = run("tilebase", "draw", board, "r2d2", "--metric", "multi").stdout
        self.assertIn("2. d2", picture)
        request = {"board": board, "metric": "multi", "notation": "tile-runs"}
        self.assertEqual(
            json.loads(fetch(self.shared.url + "/v1/solve", request)[1])["moves"], "l2u2"
        )

    def test_partial_goals_on_4x4(self):
        rng = random.Random(17)
        boards = [tuple(rng.sample(range(16), 16)) for _ in range(5)]
        for goal, cells in [
            ("first-row", range(4)),
            ("1 2 ? ?/5 ? ? ?/? ? ? ?/? ? ? ?", (0, 1, 4)),
        ]:
            answers = self.records("solve", "--goal", goal, *map(oracle.spell, boards))
            for board, answer in zip(boards, answers, strict=True):
                end = oracle.play(board, 4, answer["moves"])
                self.assertEqual([end[cell] for cell in cells], [cell + 1 for cell in cells])
        drawn = self.records(
            "generate", "4x4", "--goal=first-row", "--distance=9", "-n", 20, "--label"
        )
        self.assertEqual([one["distance"] for one in drawn], [9] * 20)

    def test_each_record_has_its_own_rules_in_any_file(self):
        rows = [
            ("0*0/***/1*1", "swap", "16"),
            ("0*0/***/1*1", "0*1/***/1*0", ""),
            (ELEVENTH_HOUR, "swap", "40"),
            ("1 1 1/2 2 2/3 3 0", "3 3 2/2 2 1/1 1 0", "24"),
            ("123405786", "standard", "2"),
            ("1 1 1/2 2 2/3 3 0", "standard", ""),
        ]
        self.write("in.csv", "board,goal\n" + "".join(f"{b},{g}\n" for b, g, _ in rows))
        table = list(
            csv.DictReader(io.StringIO(self.cli("solve", "-i", "in.csv", status=1).stdout))
        )
        self.assertEqual([row["distance"] for row in table], [distance for *_, distance in rows])
        self.assertEqual([row["outcome"] for row in table[1::4]], ["unsolvable", "invalid"])
        for text, flags, distances in [
            (
                f"0*0/***/1*1\n{ELEVENTH_HOUR}\n1111/****/0000\n",
                ["--goal=swap"],
                ["16", "40", "10"],
            ),
            (
                f"0*0\n***\n1*1\n\n{ELEVENTH_HOUR.replace('/', chr(10))}\n",
                ["--goal=swap"],
                ["16", "40"],
            ),
            ("111\n***\n***\n000\n-----\n0*0\n***\n1*1\n", ["--goal=swap"], ["16", "16"]),
            ("2\n" + 2 * "11111\n01111\n00*11\n00001\n00000\n", ["--goal=swap"], ["36", "36"]),
            ("ab\nba\nc.\nab\nb.\nca\nab/ba/.c\n", ["--goal=AB/BA/C."], ["0", "1", "1"]),
            ("Goal:\n1 1 2\n2 3 0\n\n1 1 2\n2 0 3\n1 1 0\n2 3 2\n", [], ["1", "1"]),
            ("Start:\n111\n***\n***\n000\nGoal:\n000\n***\n***\n111\n", [], ["16"]),
            ("Goal:\n000\n***\n***\n111\n\n111\n***\n***\n000\n", [], ["16"]),
            ("111\n***\n***\n000\n\n000\n***\n***\n111\n", ["--pairs"], ["16"]),
            ("RATE\nYOUR\nMIND\nPL.A\nGoal:\nRATE\nYOUR\nMIND\nPLA.\n", [], ["1"]),
            ("001/***\n", ["--goal=***/001"], ["unsolvable"]),
            ("X 1 1/2 3 0\n", ["--goal=X 1 1/???"], ["0"]),
            ("111/***/***/000\n000/***/***/111\n", ["--pairs"], ["16"]),
            ("1 1 1\n2 2 2\n3 3 0\n\n3 3 2\n2 2 1\n1 0 1\n", ["--goal=332/221/110"], ["24", "1"]),
            ("1 1 1\n2 2 2\n3 3 0\nGoal:\n3 3 2\n2 2 1\n1 1 0\n", [], ["24"]),
            ("1 2 0\n4 5 3\n7 8 6\nGoal:\n1 2 3\n? ? ?\n? ? ?\n", [], ["1"]),
            ("CAT\nDO.\nPIG\n\nCAT\n.DO\nPIG\n", ["--goal=CAT/DOG/PI."], ["1", "3"]),
        ]:
            with self.subTest(text=text):
                lines = self.cli("solve", *flags, stdin=text).stdout.splitlines()
                self.assertEqual([line.split("\t")[0] for line in lines], distances)

    def test_what_may_be_meant_two_ways_is_not_guessed_at(self):
        for text, cause in [("0*0\n---\n1*1\n", "rule or a row"), ("1********\n" * 3, "8x8")]:
            self.assert_one_line(
                self.cli("solve", "--goal=swap", stdin=text, status=1).stdout, cause
            )
        stacked = self.cli("solve", "--goal=swap", "--effort=0", stdin="0*0\n***\n1*1\n" * 2)
        self.assertIn("6 rows are read as one board", stacked.stderr)
        for target in ("123??????", "first-row"):
            self.write("target.csv", f"start,target\n867254301,{target}\n")
            self.assertIn("--goal-column", self.cli("solve", "-i", "target.csv", status=3).stderr)
        self.write("named.csv", "name,layout,goal\nGuarini,0*0/***/1*1,swap\n")
        self.assertEqual(self.records("solve", "-i", "named.csv")[0]["distance"], 16)
        request = {"board": ["111", "***", "***", "000"], "goal": "swap"}
        self.assertEqual(
            json.loads(fetch(self.shared.url + "/v1/solve", request)[1])["distance"], 16
        )

    def test_repeated_letters(self):
        (answer,) = self.records("solve", WORDS, "--goal", PAL, "--steps")
        self.assertEqual(answer["distance"], 26)
        self.assertEqual(answer["steps"][-1], "R A T E/Y O U R/M I N D/P A L 0")
        self.assertEqual(
            self.cli("check", WORDS, answer["moves"], "--goal", PAL).stdout, "optimal\n"
        )
        refusal = self.cli("solve", WORDS, "--goal", PAL, "--moves", "numbers", status=1).stdout
        self.assertIn("numbers cannot name", refusal)

    def test_drawing_knights_and_alike_tiles(self):
        every = self.records("generate", "knights", "--goal", ELEVENTH_HOUR, "-n", "all", "--label")
        self.assertEqual(len({one["board"] for one in every}), 1260)
        for puzzle, goal, flags, outcome in [
            ("knights", "0*0/***/1*1", ["--unsolvable"], "unsolvable"),
            ("knights", "-00***/******/******/******/***11-", [], "solved"),
            ("3x4", "AABB/AABB/CCC.", [], "solved"),
        ]:
            boards = self.cli(
                "generate", puzzle, "--goal=" + goal, "-n", 30, "--seed=1", *flags
            ).stdout
            self.assertEqual(len(set(boards.splitlines())), 30)
            answers = self.records("solve", "--goal=" + goal, stdin=boards)
            self.assertEqual([answer["outcome"] for answer in answers], [outcome] * 30)

    def test_knight_moves_are_graded_by_the_rules(self):
        for moves, detail in [
            ("a4b2", "b2 is taken"),
            ("a2b4", "no square b4"),
            ("a3c2", "no knight on a3"),
            ("a4a3", "not a knight's jump"),
            ("a2c3", "39 moves from the goal"),
        ]:
            self.assertIn(
                detail, self.cli("check", ELEVENTH_HOUR, moves, "--goal=swap", status=1).stdout
            )
