"""Tilebase's own output as its input, under the same or another goal and metric."""

import csv
import itertools
import json
import random

from support import oracle
from support.fixtures import DaemonCase

FIRST_ROW = "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"
FAR_FIVE = "14 20 11 23 12/24 3 4 6 7/13 15 17 19 9/2 8 1 21 5/16 0 18 10 22"


def parse_records(text):
    lines = text.splitlines()
    return list(map(json.loads, lines) if text.startswith("{") else csv.DictReader(lines))


def make_near_board(rng, move_count):
    board = oracle.ordered(16)
    for _ in range(move_count):
        board = rng.choice(oracle.neighbours(board, 4))[1]
    return oracle.spell(board, 4)


class Feedback(DaemonCase):
    def solve(self, *arguments, **options):
        return self.cli("solve", *arguments, **options).stdout

    def test_single_tile_proof_is_not_kept_for_row_slides(self):
        first = self.solve("1 2 3 4/5 0 10 8/9 7 6 12/13 14 11 15", "--output", "csv")
        self.assertEqual(parse_records(first)[0]["distance"], "8")
        (record,) = parse_records(self.solve("--metric", "multi", stdin=first))
        self.assertEqual((record["outcome"], record["distance"]), ("solved", "7"))

    def test_proof_is_not_kept_for_an_edited_goal(self):
        first = self.solve("5 1 3 4/14 0 6 8/9 2 11 12/13 7 10 15", "--output", "jsonl")
        for goal in ("first-row", FIRST_ROW):
            edited = json.dumps({**json.loads(first), "goal": goal})
            self.assertEqual(json.loads(self.solve(stdin=edited))["distance"], 6)

    def test_feeding_back_under_any_goal_and_metric_equals_a_fresh_run(self):
        rng = random.Random(22)
        boards = [make_near_board(rng, rng.randrange(24)) for _ in range(25)]
        goals = [oracle.spell(oracle.ordered(16), 4), FIRST_ROW, "1 2 3 4/5 6 ? ?/? ? ? ?/? ? ? ?"]
        rules = list(itertools.product([*goals, make_near_board(rng, 5)], ("single", "multi")))
        for output, effort in (("csv", []), ("jsonl", ["--effort", 0])):
            fresh = {
                (goal, metric): self.solve(
                    *boards, "--goal", goal, "--metric", metric, "--output", output, *effort
                )
                for goal, metric in rules
            }
            for earlier, (goal, metric) in itertools.product(rules, rules):
                with self.subTest(earlier=earlier, goal=goal, metric=metric):
                    flags, expected = ("--metric", metric, *effort), fresh[goal, metric]
                    by_flag = self.solve(*flags, "--goal", goal, stdin=fresh[earlier])
                    self.assertEqual(by_flag, expected)
                    edited = fresh[earlier].replace(earlier[0], goal)
                    if earlier[0] not in boards:
                        self.assertEqual(self.solve(*flags, stdin=edited), expected)

    def test_row_slide_proof_is_kept_if_its_moves_show_the_metric(self):
        first = self.solve(
            "1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", "--metric=multi", "--output=csv"
        )
        again = self.cli("solve", "--metric", "multi", stdin=first)
        self.assertEqual(again.stdout, first)
        self.assertIn("kept the input's own", again.stderr)

    def test_lower_bound_is_kept_only_where_it_holds(self):
        def solve_far(*arguments, **options):
            return json.loads(self.solve(*arguments, "--output", "jsonl", **options))

        first, fresh = (solve_far(FAR_FIVE, "--effort", effort) for effort in (6, 0))
        self.assertGreater(first["lower_bound"], fresh["lower_bound"])
        self.assertEqual(solve_far("--effort", 0, stdin=json.dumps(first)), first)
        limit = ("--max-moves", first["lower_bound"] - 1)
        limited = solve_far("--effort", 0, *limit, stdin=json.dumps(first))
        self.assertEqual(limited["outcome"], "over-limit")
        for flags in (("--metric", "multi"), ("--goal", "fringe")):
            self.assertEqual(
                solve_far("--effort", 0, *flags, stdin=json.dumps(first))["lower_bound"],
                solve_far(FAR_FIVE, "--effort", 0, *flags)["lower_bound"],
            )

    def test_goal_flag_replaces_the_goal_that_solve_added(self):
        board = "1 2 3/4 0 5/8 7 6"
        for source, output in itertools.product(
            (f"board\n{board}\n", f"board,distance\n{board},x\n", json.dumps({"board": board})),
            ([], ["--output", "text"]),
        ):
            first = self.solve(stdin=source)
            flags = ("--goal", "spiral", *output)
            second = self.solve(*flags, stdin=first)
            self.assertEqual(second, self.solve(*flags, stdin=source))
            self.assertNotIn("unsolvable", second)

    def test_users_own_goal_outranks_the_flag_with_a_note(self):
        for name, to_text in itertools.product(
            ("goal", "goal_state"),
            (json.dumps, lambda record: ",".join(record) + "\n" + ",".join(record.values())),
        ):
            first = self.solve(stdin=to_text({"board": "123456708", name: "123456078"}))
            again = self.cli("solve", "--goal", "spiral", stdin=first)
            (record,) = parse_records(again.stdout)
            self.assertEqual(record.get("tilebase_moves", record["moves"]), "l")
            self.assertIn("applies only to records with no goal", again.stderr)

    def test_other_commands_stop_at_a_conflicting_goal(self):
        for source in ("board\n123456708", '{"board":"123456708"}', "board,moves\n123456708,r"):
            solved, hinted = self.solve(stdin=source), self.cli("hint", stdin=source).stdout
            for command, text in (("hint", solved), ("check", solved), ("solve", hinted)):
                self.cli(command, "--goal", "standard", stdin=text)
                refusal = self.cli(command, "--goal", "blank-first", stdin=text, status=2)
                self.assertIn("differs from --goal 'blank-first'", refusal.stderr)
